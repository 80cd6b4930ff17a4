import { printRow } from '../records/print-row.js';
import type { ValuesOf } from '../records/record-kind.js';
import { GTA4_SYNTAX, SECTION_END, SECTION_START } from './document.js';
import { GTA4, type Gta4Kind } from './records.js';

export type Gta4Rows = { [Name in keyof typeof GTA4]?: ValuesOf<(typeof GTA4)[Name]>[] };

type KindName = keyof typeof GTA4;

// Shipped files have these blocks even when they are empty, and whether the game needs them is unknown.
const USUAL_IN_PART: KindName[] = ['text', 'flags', 'blockingBounds', 'camcorder'];
const USUAL_IN_SECTION: KindName[] = [
  'models',
  'compression',
  'lights',
  'effects',
  'vehicleDetails',
  'vehicleRemoval',
  'time',
];

function blockLines(rows: Gta4Rows, usual: KindName[]): string[] {
  return (Object.entries(GTA4) as [KindName, Gta4Kind][]).flatMap(([name, kind]) => {
    const own = rows[name] ?? [];
    if (own.length === 0 && !usual.includes(name)) return [];
    return [
      GTA4_SYNTAX.opening(kind.tag),
      ...own.map((values) => printRow(kind, values)),
      GTA4_SYNTAX.closing(kind.tag),
    ];
  });
}

export function sectionLines(rows: Gta4Rows): string[] {
  return [`[${SECTION_START}]`, ...blockLines(rows, USUAL_IN_SECTION), `[${SECTION_END}]`];
}

export function partLines(rows: Gta4Rows, sections: Gta4Rows[]): string[] {
  return [...blockLines(rows, USUAL_IN_PART), ...sections.flatMap(sectionLines)];
}
