import { CLASSIC } from '../formats/classic-cut/records.js';
import { rowsInPart } from '../formats/gta4-cut/document.js';
import { GTA4, unknownKind } from '../formats/gta4-cut/records.js';
import type { RecordKind, Row, Values } from '../formats/records/record-kind.js';
import { rowsOf, type Scope } from '../formats/records/scope.js';
import type { Scene } from './scene.js';

/** The fields of any record that name a moment, as opposed to a length of time. */
export const MOMENTS: readonly string[] = ['startMs', 'endMs', 'timeMs'];

export interface PlacedScope {
  scope: Scope;
  part: number;
  /** Null outside the sections, and in a classic scene. */
  section: number | null;
}

export interface PlacedRow extends Row, Omit<PlacedScope, 'scope'> {
  kind: RecordKind;
}

export function scopesIn(scene: Scene): PlacedScope[] {
  if (!scene.cut) return [];
  if (scene.format !== 'gta4') return [{ scope: scene.cut, part: 0, section: null }];
  return scene.cut.parts.flatMap((scope, part) => [
    { scope, part, section: null },
    ...scope.sections.map((scope, section) => ({ scope, part, section })),
  ]);
}

// Most rules walk all rows, and a scene never changes.
const rowsByScene = new WeakMap<Scene, PlacedRow[]>();

/** Every readable row of the scene's `.cut`, whatever its kind, in file order. */
export function allRows(scene: Scene): readonly PlacedRow[] {
  const rows =
    rowsByScene.get(scene) ??
    scopesIn(scene)
      .flatMap(({ scope, part, section }) =>
        scope.blocks.flatMap((block) => {
          const kind: RecordKind = block.kind ?? unknownKind(block.tag);
          return block.rows.map(({ at, values }) => ({ at, values, kind, part, section }));
        }),
      )
      .sort((a, b) => a.at - b.at);
  rowsByScene.set(scene, rows);
  return rows;
}

export function rowsOfKind<V extends Values>(scene: Scene, kind: RecordKind<V>): (PlacedRow & Row<V>)[] {
  return allRows(scene).filter((row): row is PlacedRow & Row<V> => row.kind === kind);
}

export type SubtitleValues = { startMs: number; durationMs: number; key: string };

export function subtitleKind(scene: Scene): RecordKind<SubtitleValues> {
  return scene.format === 'gta4' ? GTA4.text : CLASSIC.text;
}

/** One list for each part. */
export function subtitleRows(scene: Scene): Row<SubtitleValues>[][] {
  if (!scene.cut) return [];
  return scene.format === 'gta4'
    ? scene.cut.parts.map((part) => rowsInPart(part, GTA4.text))
    : [rowsOf(scene.cut, CLASSIC.text)];
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
