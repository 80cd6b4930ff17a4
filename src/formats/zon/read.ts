import type { Diagnostic } from '../../core/diagnostic.js';
import { count } from '../../core/wording.js';
import { readTextFile, visibleText } from '../text/text-file.js';

type Point = { x: number; y: number; z: number };

/** A named box of the map. Its corners are whole numbers, as the game keeps them. */
export interface Zone {
  name: string;
  /** Of its name in the GXT. */
  key: string;
  min: Point;
  max: Point;
}

export interface ZoneFile {
  /** Only those whose names the game shows. */
  zones: Zone[];
  /** San Andreas gives each zone a tenth field, its key. */
  hasKeys: boolean;
  diagnostics: Diagnostic[];
}

const SHOWN_TYPES = [0, 1];
const MOST_DIAGNOSTICS = 100;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

export function opensAsZones(head: Uint8Array): boolean {
  return /^[ \t]*zone[ \t]*(#.*)?$/im.test(visibleText(head));
}

function faultOf(fields: string[]): string | undefined {
  if (fields.length < 9 || fields.length > 10)
    return `This row has ${count(fields.length, 'field')}, and a zone has 9 or 10`;
  const wrong = fields.slice(1, 9).find((field) => !NUMBER.test(field) || !Number.isFinite(Number(field)));
  return wrong && `${JSON.stringify(wrong.slice(0, 40))} is not a number`;
}

function zoneOf(fields: string[]): Zone {
  const [x1 = 0, y1 = 0, z1 = 0, x2 = 0, y2 = 0, z2 = 0] = fields
    .slice(2, 8)
    .map((field) => Math.trunc(Number(field)) || 0);
  const corner = (pick: (a: number, b: number) => number): Point => ({
    x: pick(x1, x2),
    y: pick(y1, y2),
    z: pick(z1, z2),
  });
  const name = fields[0]?.toUpperCase() ?? '';
  return { name, key: fields[9]?.toUpperCase() ?? name, min: corner(Math.min), max: corner(Math.max) };
}

/** Reads `info.zon` of San Andreas, `navig.zon` of Vice City or `gta3.zon`. A bad row costs that row. */
export function readZones(bytes: Uint8Array): ZoneFile {
  const file: ZoneFile = { zones: [], hasKeys: false, diagnostics: [] };
  let isInside = false;
  readTextFile(bytes).lines.forEach(({ text }, at) => {
    const fields = text
      .replace(/#.*/, '')
      .split(/[\s,]+/)
      .filter(Boolean);
    if (fields.length === 0) return;
    if (fields.length === 1 && /^(zone|end)$/i.test(fields.join())) {
      isInside = /^zone$/i.test(fields.join());
      return;
    }
    const fault = isInside ? faultOf(fields) : 'This row is not between "zone" and "end"';
    if (!fault) {
      file.hasKeys ||= fields.length === 10;
      if (SHOWN_TYPES.includes(Number(fields[1]))) file.zones.push(zoneOf(fields));
    } else if (file.diagnostics.length < MOST_DIAGNOSTICS)
      file.diagnostics.push({
        severity: 'WARNING',
        code: 'BAD_ZONE',
        message: `${fault}, so it is left out.`,
        line: at + 1,
      });
  });
  return file;
}

/** As the game chooses: of the zones that hold the point, the one of least width plus depth, the earlier on a tie. */
export function zoneAt(zones: readonly Zone[], point: Point): Zone | undefined {
  const sizeOf = ({ min, max }: Zone): number => max.x - min.x + max.y - min.y;
  return zones
    .filter(({ min, max }) =>
      (['x', 'y', 'z'] as const).every((axis) => point[axis] >= min[axis] && point[axis] <= max[axis]),
    )
    .sort((a, b) => sizeOf(a) - sizeOf(b))[0];
}
