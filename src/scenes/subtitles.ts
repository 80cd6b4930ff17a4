import { rowsInPart } from '../formats/gta4-cut/document.js';
import { GTA4 } from '../formats/gta4-cut/records.js';
import { subtitleRows, type SubtitleValues } from './records.js';
import type { Scene } from './scene.js';
import { hasScriptLines, scriptLinesOf } from './script-lines/lines.js';
import type { TextRequest } from './subtitle-text.js';
import { partSpans, tidy } from './timeline.js';

export interface Subtitle extends SubtitleValues {
  part: number;
  index: number;
  sceneTimeMs: number;
  /** The index of its line in the `.cut`, if it has one. */
  at?: number;
}

export function subtitlesOf(scene: Scene): Subtitle[] {
  if (hasScriptLines(scene))
    return scriptLinesOf(scene).map(({ startMs, durationMs, key }, index) => ({
      startMs,
      durationMs,
      key,
      part: 0,
      index,
      sceneTimeMs: startMs,
    }));
  const spans = partSpans(scene);
  return subtitleRows(scene).flatMap((rows, part) =>
    rows.map(({ at, values: { startMs, durationMs, key } }, index) => ({
      startMs,
      durationMs,
      key,
      part,
      index,
      sceneTimeMs: tidy((spans[part]?.startMs ?? 0) + startMs),
      at,
    })),
  );
}

/** The GXT table of each GTA IV part. A part that names none takes that of the part before. */
export function textTablesOf(scene: Scene): (string | null)[] {
  if (scene.format !== 'gta4') return [];
  let table: string | null = null;
  return (scene.cut?.parts ?? []).map((part) => {
    table = rowsInPart(part, GTA4.missionTextName).at(-1)?.values.name ?? table;
    return table;
  });
}

/** Each subtitle, with what is known of the tables that the game has loaded for it. */
export function textRequestsOf(scene: Scene): (Subtitle & TextRequest)[] {
  const tables = textTablesOf(scene);
  return subtitlesOf(scene).map((subtitle) => ({
    ...subtitle,
    table: tables[subtitle.part] ?? null,
    scriptTables: scene.script?.tables,
  }));
}
