import { InputError } from '../../core/input-error.js';
import { type ScriptChange, subjectOf } from '../../formats/scm/changes.js';
import { isPrint, type Wait } from '../../formats/scm/waits.js';
import type { Scene } from '../scene.js';
import { sceneDurationMs } from '../timeline.js';
import { fitsScript, printsOf, scriptLinesOf, scriptValueOf, waitsOf } from './lines.js';

export interface ScriptFault {
  about: string;
  message: string;
}

interface Bound {
  timeMs: number;
  /** Follows "because". */
  reason: string;
}

const keyOf = ({ steps }: Wait): string | undefined => steps.find(isPrint)?.key;

function boundBy(wait: Wait, other: Wait, side: 1 | -1): Bound {
  const key = keyOf(other);
  const what = key ? `"${key}"` : 'a step of the script, such as a fade,';
  // Of two lines at one time, nobody would see the first.
  const gap = key && keyOf(wait) ? side : 0;
  return {
    timeMs: other.timeMs + gap,
    reason: `${what} comes at ${other.timeMs} ms, and the script's order cannot change`,
  };
}

/** The times between which a wait can lie, both included. */
function roomOf(scene: Scene, index: number, waits = waitsOf(scene)): { earliest: Bound; latest: Bound } {
  const wait = waits[index] as Wait;
  const ownMs = (at: number): number => scene.script?.waits[at]?.timeMs ?? 0;
  // Two waits that the script itself has out of order may stay so.
  const earlier = waits.flatMap((other, at) =>
    at < index && ownMs(at) <= ownMs(index) ? [boundBy(wait, other, 1)] : [],
  );
  const later = waits.flatMap((other, at) =>
    at > index && ownMs(at) >= ownMs(index) ? [boundBy(wait, other, -1)] : [],
  );
  const endMs = Math.floor(sceneDurationMs(scene) ?? Infinity);
  later.push({ timeMs: wait.latestMs, reason: 'the script has no room for a greater number there' });
  later.push({
    timeMs: Math.max(endMs - 1, ownMs(index)),
    reason: `the camera ends at ${endMs} ms, and the mission would wait for it`,
  });
  earlier.push({ timeMs: 0, reason: 'the scene starts then' });
  return {
    earliest: earlier.reduce((most, bound) => (bound.timeMs > most.timeMs ? bound : most)),
    latest: later.reduce((least, bound) => (bound.timeMs < least.timeMs ? bound : least)),
  };
}

/** The scene's changes that the script cannot take. */
export function* unwritableChangesOf(scene: Scene): Iterable<ScriptFault> {
  const waits = scene.scriptChanges ? waitsOf(scene) : [];
  const prints = printsOf(waits);
  for (const change of scene.scriptChanges?.filter((each) => fitsScript(scene, each)) ?? []) {
    const [about, index, ms] = [subjectOf(change), change.number - 1, Number(change.to)];
    const [wait, print] = [waits[index], prints[index]];
    if (change.field === 'duration' && print && (ms < 1 || ms > print.longestMs))
      yield {
        about,
        message: `"${print.key}" cannot last ${ms} ms. The script can hold 1 to ${print.longestMs} ms there.`,
      };
    if (change.field !== 'time' || !wait) continue;
    const { earliest, latest } = roomOf(scene, index, waits);
    const [side, bound] = ms < earliest.timeMs ? ['earliest', earliest] : ['latest', latest];
    const what = keyOf(wait)
      ? `"${keyOf(wait)}" cannot start`
      : `The script's wait ${change.number}, which shows no line, cannot end`;
    if (ms < earliest.timeMs || ms > latest.timeMs)
      yield {
        about,
        message: `${what} at ${ms} ms. The ${side} is ${bound.timeMs} ms, because ${bound.reason}.`,
      };
  }
}

/** What a change is about, by the line that the script has there. */
export function subjectInScript({ script }: Scene, change: ScriptChange): string {
  const [waits, index] = [script?.waits ?? [], change.number - 1];
  const wait = waits[index];
  const key = change.field === 'time' ? wait && keyOf(wait) : printsOf(waits)[index]?.key;
  return key ? `the ${change.field === 'time' ? 'start' : change.field} of ${key}` : subjectOf(change);
}

/** Those that were made for another script than the one that is there now. */
export function unfitChangesOf(scene: Scene): ScriptFault[] {
  return (scene.scriptChanges ?? [])
    .filter((change) => !fitsScript(scene, change))
    .map((change) => ({
      about: subjectOf(change),
      message: `It changes ${subjectInScript(scene, change)} from ${change.from} to ${change.to}, but main.scm has ${scriptValueOf(scene, change) ?? 'nothing'} there. Make the change again, or import the script that it was made for.`,
    }));
}

/** Throws if an edit has made a change that the script cannot take. */
export function refuseUnwritable(before: Scene, after: Scene): void {
  const faults = [...unwritableChangesOf(after)];
  const old = new Set(faults.length > 0 ? Array.from(unwritableChangesOf(before), ({ about }) => about) : []);
  const fault = faults.find(({ about }) => !old.has(about));
  if (fault) throw new InputError('SCRIPT_CANNOT_HOLD', fault.message);
}

/** The nearest time to the one wanted at which a line can start. */
export function nearestStartOf(scene: Scene, index: number, wantedMs: number): number {
  const line = scriptLinesOf(scene)[index];
  if (!line) return wantedMs;
  const { earliest, latest } = roomOf(scene, line.wait);
  return Math.min(Math.max(wantedMs, earliest.timeMs), latest.timeMs);
}
