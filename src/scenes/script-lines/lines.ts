// The subtitles of a scene of III or Vice City: what its script shows, with the scene's own changes laid over that.
import { GAMES } from '../../core/game.js';
import { printScriptChanges, type ScriptChange, subjectOf } from '../../formats/scm/changes.js';
import { isPrint, type Print, type Wait } from '../../formats/scm/waits.js';
import { roleOf } from '../scene-file.js';
import { type Scene, withBytes } from '../scene.js';
import { sceneDurationMs } from '../timeline.js';

export interface ScriptLine {
  key: string;
  startMs: number;
  /** Its time on screen. */
  durationMs: number;
  print: Print;
  /** The index of the wait that it follows. */
  wait: number;
  /** The later wait after which the script takes it away, if it is still there. */
  end?: { wait: number; timeMs: number; by: 'line' | 'clear' };
}

type Field = Pick<ScriptChange, 'field' | 'number'>;

export const hasScriptLines = ({ game }: Pick<Scene, 'game'>): boolean => !GAMES[game].cut;

export const printsOf = (waits: readonly Wait[]): Print[] =>
  waits.flatMap(({ steps }) => steps.filter(isPrint));

/** What the script itself has there. */
export function scriptValueOf({ script }: Scene, { field, number }: Field): string | undefined {
  const waits = script?.waits ?? [];
  if (field === 'time') return waits[number - 1]?.timeMs.toString();
  const print = printsOf(waits)[number - 1];
  return field === 'key' ? print?.key : print?.durationMs.toString();
}

/** A change counts only where the script has the value that it was made from, or has its new one already. */
export function fitsScript(scene: Scene, change: ScriptChange): boolean {
  return [change.from, change.to].includes(scriptValueOf(scene, change) ?? '');
}

export function waitsOf(scene: Scene): Wait[] {
  const changes = scene.scriptChanges?.filter((change) => fitsScript(scene, change)) ?? [];
  const values = new Map(changes.map((change) => [subjectOf(change), change.to]));
  const changed = (field: Field['field'], number: number): string | undefined =>
    values.get(subjectOf({ field, number }));
  let line = 0;
  return (scene.script?.waits ?? []).map((wait, index) => ({
    ...wait,
    timeMs: Number(changed('time', index + 1) ?? wait.timeMs),
    steps: wait.steps.map((step) => {
      if (!isPrint(step)) return step;
      line++;
      return {
        ...step,
        key: changed('key', line) ?? step.key,
        durationMs: Number(changed('duration', line) ?? step.durationMs),
      };
    }),
  }));
}

export function scriptLinesOf(scene: Scene): ScriptLine[] {
  const lines: ScriptLine[] = [];
  // The clock never goes back, so a wait for an earlier time is over at once.
  let timeMs = 0;
  waitsOf(scene).forEach((own, wait) => {
    timeMs = Math.max(timeMs, own.timeMs);
    for (const step of own.steps) {
      const shown = lines.at(-1);
      if (shown && (isPrint(step) || step.clears === true || step.clears === shown.key))
        shown.end ??= { wait, timeMs, by: isPrint(step) ? 'line' : 'clear' };
      if (isPrint(step))
        lines.push({ key: step.key, startMs: timeMs, durationMs: step.durationMs, print: step, wait });
    }
  });
  const sceneEndMs = Math.round(sceneDurationMs(scene) ?? Infinity);
  return lines.map((line) => {
    const endMs = Math.min(line.end?.timeMs ?? Infinity, line.startMs < sceneEndMs ? sceneEndMs : Infinity);
    return { ...line, durationMs: Math.min(line.durationMs, endMs - line.startMs) };
  });
}

/** With no changes, the scene has no such file. */
export function withScriptChanges(scene: Scene, changes: readonly ScriptChange[]): Scene {
  if (changes.length > 0) return withBytes(scene, 'lines', printScriptChanges(changes));
  const files = scene.files.filter((file) => roleOf(file) !== 'lines');
  return scene.scriptChanges ? { ...scene, files, scriptChanges: undefined } : scene;
}

export function withScriptValue(
  scene: Scene,
  field: Field['field'],
  index: number,
  value: string | number,
): Scene {
  const place = { field, number: index + 1 };
  const [from = '', to] = [scriptValueOf(scene, place), String(value)];
  const changes = scene.scriptChanges ?? [];
  const old = changes.find((change) => subjectOf(change) === subjectOf(place));
  if (old ? old.to === to && fitsScript(scene, old) : from === to) return scene;
  const others = changes.filter((change) => change !== old);
  return withScriptChanges(scene, from === to ? others : [...others, { ...place, from, to }]);
}
