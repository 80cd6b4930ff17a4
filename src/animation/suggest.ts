import { LIMITS } from '../core/limits.js';
import type { XDocument } from '../formats/x/document.js';
import { chooseSets, likelySets, type SetChoice } from './choose-set.js';
import { motionOverTime, type MotionSample } from './motion.js';
import type { Clip } from './split-options.js';

/** A swing that turns round is still for a step or two. */
const SHORTEST_REST = 3;
const STILL = 0.001;

export interface SuggestedClip extends Clip {
  fromTick: number;
  toTick: number;
  /** What parts it from the clip before. */
  startsAt: 'START' | 'JUMP' | 'REST';
}

export interface Suggestion extends SetChoice {
  /** By key position. Together they cover every key. */
  clips: SuggestedClip[];
}

type Start = { sample: MotionSample; startsAt: SuggestedClip['startsAt'] };

/** A rest parts two actions only if there is motion on both sides. Beside a jump, it is a pose that is held. */
function startsIn(motion: readonly MotionSample[]): Start[] {
  const starts: Start[] = [];
  let [hasMoved, stillSteps] = [false, 0];
  motion.forEach((sample, index) => {
    const before = motion[index - 1];
    if (!before || sample.isJump) {
      starts.push({ sample, startsAt: before ? 'JUMP' : 'START' });
      [hasMoved, stillSteps] = [false, 0];
    } else if (sample.amount < STILL) stillSteps++;
    else {
      if (hasMoved && stillSteps >= SHORTEST_REST) starts.push({ sample: before, startsAt: 'REST' });
      [hasMoved, stillSteps] = [true, 0];
    }
  });
  return starts.slice(0, LIMITS.editsPerCall);
}

/** Clips between the jumps and rests of the motion, under names that `splitSets` accepts for this file. */
export function suggestClips(document: XDocument, given: SetChoice = {}): Suggestion {
  const choice = given.allSets || given.setIndex !== undefined ? given : likelySets(document);
  const animations = chooseSets(document, choice).flatMap((set) => set.animations);
  const motion = motionOverTime({ animations }, Infinity);
  const taken = new Set([...document.frames, ...document.sets].map(({ name }) => name?.toLowerCase()));
  const clips = startsIn(motion).map(({ sample, startsAt }, index, starts): SuggestedClip => {
    const next = starts[index + 1];
    // The last pose of a rest belongs to both clips.
    const to = next ? next.sample.keyPosition - Number(next.startsAt === 'JUMP') : motion.length;
    let name = `clip${index + 1}`;
    while (taken.has(name)) name += '_';
    return {
      name,
      from: sample.keyPosition,
      to,
      fromTick: sample.tick,
      toTick: motion[to - 1]?.tick ?? 0,
      startsAt,
    };
  });
  return { ...choice, clips };
}
