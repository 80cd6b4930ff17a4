import { vec3 } from 'gl-matrix';
import { InputError } from '../../core/input-error.js';
import { angleBetween, type CameraFrame } from './frames.js';

/** Each in multiples of the smallest leap that can be a cut: 0.1 m, 2° of direction or bank, 1° of zoom. */
const MEASURES: ((a: CameraFrame, b: CameraFrame) => number)[] = [
  (a, b) => vec3.distance(a.position, b.position) / 0.1,
  (a, b) => angleBetween(a.forward, b.forward) / 2,
  (a, b) => angleBetween(a.up, b.up) / 2,
  (a, b) => Math.abs(a.fov - b.fov),
];
const TIMES_AS_FAST = 4;
/** Keys this close are no frames: they are how we write a cut, however small. */
const PAIR_MS = 2.6;
const SMALLEST_PAIRED_LEAP = 0.02;

/** The first frame of each shot but the first. glTF knows no cuts: one is a leap far faster than the steps beside it. */
export function findCuts(frames: readonly CameraFrame[]): number[] {
  const isLeap = (index: number, measure: (typeof MEASURES)[number]): boolean => {
    const step = (to: number): [size: number, ms: number] => {
      const [a, b] = [frames[to - 1], frames[to]];
      return a && b ? [measure(a, b), b.timeMs - a.timeMs] : [0, 1];
    };
    const [size, ms] = step(index);
    const beside = Math.max(...[step(index - 1), step(index + 1)].map(([other, otherMs]) => other / otherMs));
    return size > (ms < PAIR_MS ? SMALLEST_PAIRED_LEAP : 1) && size / ms > TIMES_AS_FAST * beside;
  };
  // A shot that starts on the last frame would have no length.
  return [...frames.keys()]
    .slice(1, -1)
    .filter((index) => MEASURES.some((measure) => isLeap(index, measure)));
}

/** The frames nearest to these times. Of a pair of keys, the one after the leap. */
export function cutsAt(frames: readonly CameraFrame[], timesMs: readonly number[]): number[] {
  const endMs = frames.at(-1)?.timeMs ?? 0;
  const indices = timesMs.map((timeMs, position) => {
    const apart = (index: number): number => Math.abs((frames[index]?.timeMs ?? Infinity) - timeMs);
    const nearest = frames.reduce((best, _, index) => (apart(index) < apart(best) ? index : best), 0);
    if (nearest === 0 || nearest === frames.length - 1) {
      const message = `A cut at ${timeMs / 1000} s is not inside the camera, which runs from 0 to ${(endMs / 1000).toFixed(3)} s.`;
      throw new InputError('BAD_CUT', message, { field: ['cutsMs', String(position)] });
    }
    const isPaired =
      nearest + 2 < frames.length &&
      apart(nearest + 1) < apart(nearest) + PAIR_MS &&
      apart(nearest) < PAIR_MS;
    return isPaired ? nearest + 1 : nearest;
  });
  return [...new Set(indices)].sort((a, b) => a - b);
}
