import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { refuseBadKey, refuseLongKey } from '../../formats/gxt/names.js';
import { pick } from '../edits/target.js';
import { sameName } from '../records.js';
import type { Scene } from '../scene.js';
import {
  fitsScript,
  type ScriptLine,
  scriptLinesOf,
  waitsOf,
  withScriptChanges,
  withScriptValue,
} from './lines.js';

export interface LineUpdate {
  index: number;
  key?: string;
  startMs?: number;
  /** Its time on screen. Left out, the line stays for as long as the script had it stay. */
  durationMs?: number;
}

export function cannotAddOrRemove({ game }: Scene): InputError {
  return new InputError(
    'CANNOT_WRITE',
    `In ${GAMES[game].title} the mission script shows the subtitles, and it has no room to add or remove one. A line's time, duration, key and words can be changed.`,
  );
}

function wholeMs(value: number, field: string): number {
  if (Math.abs(value) < 2 ** 31) return Math.round(value);
  throw new InputError('INVALID_VALUE', `${value} ms is more than a script can hold.`, { field: [field] });
}

function withDuration(scene: Scene, index: number, durationMs: number, earlierMs: number): Scene {
  const { key, startMs, end, print, durationMs: shownMs } = scriptLinesOf(scene)[index] as ScriptLine;
  if (durationMs === shownMs) return scene;
  const endMs = startMs + durationMs;
  if (!end || endMs < end.timeMs) return withScriptValue(scene, 'duration', index, durationMs);
  const lasting = withScriptValue(scene, 'duration', index, Math.max(print.durationMs, durationMs));
  if (endMs === end.timeMs) return lasting;
  const isNextLines = scriptLinesOf(scene)[index + 1]?.wait === end.wait;
  if (!isNextLines) return withScriptValue(lasting, 'time', end.wait, wholeMs(endMs, 'durationMs'));
  // A line that was only moved gives way to the next, as it would in the game.
  if (durationMs === earlierMs) return lasting;
  throw new InputError(
    'CANNOT_WRITE',
    `"${key}" cannot stay until ${endMs} ms: the next line takes its place at ${end.timeMs} ms. Move that line first.`,
    { field: ['durationMs'] },
  );
}

/** All the lines move first, so that each one's duration is judged against its neighbour's new place. */
export function updateScriptLines(scene: Scene, updates: readonly LineUpdate[]): Scene {
  if (!scene.script)
    throw new InputError(
      'FILE_MISSING',
      `The subtitles of "${scene.name}" are in the mission script, and no imported main.scm loads it.`,
    );
  const lines = scriptLinesOf(scene);
  const moved = updates.reduce((edited, { index, key, startMs }) => {
    const line = pick(lines, index, 'subtitle', 'index');
    if (key !== undefined && !sameName(key, line.key)) {
      refuseBadKey(key);
      refuseLongKey(key);
      edited = withScriptValue(edited, 'key', index, key.toUpperCase());
    }
    const stays = startMs === undefined || startMs === line.startMs;
    return stays ? edited : withScriptValue(edited, 'time', line.wait, wholeMs(startMs, 'startMs'));
  }, scene);
  return updates.reduce(
    (edited, { index, durationMs }) =>
      durationMs === undefined
        ? edited
        : withDuration(
            edited,
            index,
            wholeMs(durationMs, 'durationMs'),
            (lines[index] as ScriptLine).durationMs,
          ),
    moved,
  );
}

/** The wait that clears a line moves with it. */
export function shiftScriptLines(scene: Scene, byMs: number, moves: (startMs: number) => boolean): Scene {
  const lines = scriptLinesOf(scene);
  const moving = lines.flatMap(({ startMs, wait, end }, index) => {
    if (!moves(startMs)) return [];
    return end && end.wait !== lines[index + 1]?.wait
      ? [
          [wait, startMs],
          [end.wait, end.timeMs],
        ]
      : [[wait, startMs]];
  });
  return moving.reduce(
    (edited, [wait = 0, timeMs = 0]) => withScriptValue(edited, 'time', wait, wholeMs(timeMs + byMs, 'byMs')),
    scene,
  );
}

/** Every wait is scaled, so that the script's fades and effects keep their places among the lines. */
export function retimeScriptLines(scene: Scene, factor: number): Scene {
  const scaled = (ms: number): number => wholeMs(ms * factor, 'factor');
  const moved = waitsOf(scene).reduce(
    (edited, { timeMs }, wait) => withScriptValue(edited, 'time', wait, scaled(timeMs)),
    scene,
  );
  const now = scriptLinesOf(moved);
  return scriptLinesOf(scene).reduce((edited, { durationMs, print }, index) => {
    const wanted = Math.max(1, scaled(durationMs));
    const isCutShort = durationMs < print.durationMs && wanted <= (now[index] as ScriptLine).print.durationMs;
    return isCutShort ? edited : withScriptValue(edited, 'duration', index, wanted);
  }, moved);
}

export function dropUnfitScriptChanges(scene: Scene): Scene {
  const fitting = scene.scriptChanges?.filter((change) => fitsScript(scene, change)) ?? [];
  return !scene.script || fitting.length === scene.scriptChanges?.length
    ? scene
    : withScriptChanges(scene, fitting);
}
