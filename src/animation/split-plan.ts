import type { Code } from '../core/codes/index.js';
import type { Diagnostic } from '../core/diagnostic.js';
import { InputError, locatingErrors } from '../core/input-error.js';
import { LIMITS } from '../core/limits.js';
import { MAX_DWORD, type XAnimation, type XDocument, type XSet } from '../formats/x/document.js';
import { isAscending } from '../formats/x/key-block.js';
import { quote } from '../formats/x/names.js';
import { boneOfSeveral, chooseSets } from './choose-set.js';
import { type ClipClock, shiftedClock, steppedClock, type TickRange } from './clip-clock.js';
import { rangeOf, rangeWarnings } from './clip-range.js';
import { SetNames } from './set-names.js';
import type { SplitOptions } from './split-options.js';
import { rateFor } from './tick-rate.js';
import { blocksOf, inTimeOrder, timelineOf, usualStep } from './timeline.js';

export interface PlannedClip {
  name: string;
  /** Made when needed, since a stepped clock can be as large as the timeline. */
  clock(): ClipClock;
}

/** A split that has been checked, and can be carried out. */
export interface SplitPlan {
  document: XDocument;
  sources: XSet[];
  /** Those of all the sources, with every block in time order and none empty. */
  animations: XAnimation[];
  /** The sets that the output no longer has. */
  removed: XSet[];
  clips: PlannedClip[];
  /** Whether each clip is to be the only set of its file. */
  isolates: boolean;
  /** The usual distance between the clips' keys. */
  stepTicks: number;
  /** The rate that `fps` asks for. */
  ticksPerSecond?: number;
  diagnostics: Diagnostic[];
}

export function planSplit(document: XDocument, options: SplitOptions, isolates: boolean): SplitPlan {
  checkOptions(options, isolates);
  const sources = chooseSets(document, options);
  const timeline = timelineOf(blocksOf(sources));
  if (timeline.length === 0) throw new InputError('SET_EMPTY', 'The animation set has no keys to cut.');

  const removed = isolates ? document.sets : options.keepSource ? [] : sources;
  const gone = new Set(removed);
  const remaining = document.sets.filter((set) => !gone.has(set));
  const names = new SetNames(remaining, document.frames);
  const clips = options.clips.map((clip, index) => {
    const range = locatingErrors({ field: ['clips', String(index)] }, () => {
      names.claim(clip.name, { field: ['name'] });
      return rangeOf(clip, options, timeline);
    });
    return planClip(clip.name, range, timeline, options.stepTicks);
  });

  const animations = sources.flatMap((set) => set.animations.map(tidy));
  const stepTicks = options.stepTicks ?? usualStep([timeline]);
  const ticksPerSecond = options.fps === undefined ? undefined : rateFor(options.fps, stepTicks);
  const diagnostics = [...warningsAbout(sources), ...rangeWarnings(options, timeline)];
  return { document, sources, animations, removed, clips, isolates, stepTicks, ticksPerSecond, diagnostics };
}

function checkOptions({ clips, stepTicks, keepSource }: SplitOptions, isolates: boolean): void {
  const refusal = (code: Code, field: string, message: string): InputError =>
    new InputError(code, message, { field: [field] });
  if (clips.length === 0 || clips.length > LIMITS.editsPerCall) {
    const message = `Give from 1 to ${LIMITS.editsPerCall.toLocaleString('en')} clips, not ${clips.length}.`;
    throw refusal(clips.length === 0 ? 'NO_CLIPS' : 'TOO_MANY_CLIPS', 'clips', message);
  }

  if (isolates && keepSource) {
    const message = 'A file for each clip cannot keep the long set too. Choose one or the other.';
    throw refusal('CONFLICTING_OPTIONS', 'keepSource', message);
  }
  if (stepTicks !== undefined && (!Number.isInteger(stepTicks) || stepTicks < 1)) {
    throw refusal(
      'BAD_STEP',
      'stepTicks',
      `The step must be a whole number of ticks from 1, not ${stepTicks}.`,
    );
  }
}

function planClip(name: string, range: TickRange, timeline: Uint32Array, stepTicks?: number): PlannedClip {
  if (stepTicks === undefined) return { name, clock: () => shiftedClock(range) };
  const steps = steppedClock(range, timeline, 1).clipTick(range.toTick);
  if (steps * stepTicks > MAX_DWORD) {
    const most = Math.floor(MAX_DWORD / steps);
    const message = `The clip ${quote(name)} would end past tick ${MAX_DWORD}. Its step can be ${most} at most.`;
    throw new InputError('BAD_STEP', message, { field: ['stepTicks'] });
  }
  return { name, clock: () => steppedClock(range, timeline, stepTicks) };
}

function tidy(animation: XAnimation): XAnimation {
  return { ...animation, blocks: animation.blocks.filter(({ times }) => times.length > 0).map(inTimeOrder) };
}

function warningsAbout(sources: readonly XSet[]): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  if (!blocksOf(sources).every(({ times }) => isAscending(times))) {
    const message = 'Some keys of the source are out of order. The clips have them sorted by time.';
    warnings.push({ severity: 'WARNING', code: 'X_KEYS_SORTED', message });
  }
  const shared = boneOfSeveral(sources);
  if (shared !== undefined) {
    const fault = `Several sets animate ${quote(shared)}, so each clip moves it in several ways at once.`;
    const message = `${fault} If the sets are separate actions, split one at a time.`;
    warnings.push({ severity: 'WARNING', code: 'X_SHARED_BONE', message });
  }
  return warnings;
}
