import { quat, type ReadonlyQuat, vec3 } from 'gl-matrix';
import { lerpInto, slerpInto } from '../interpolate.js';
import type { Bone, Channel, Track } from './model.js';
import { sampleChannel } from './pose.js';

/** Both channels have the same times. */
export interface BakedTrack extends Track {
  rotation: Channel;
  position: Channel;
}

const RADIANS = Math.PI / 180;
/** How far a bone at the end of a limb may be turned in the world. Those nearer the root are allowed less. */
const MOST_TURN = 0.095 * RADIANS;
const ROOT_SHARE = 0.6;
/** In metres: what a bone's own place may be off by, and what its turn may put the farthest bone below it off by. */
const MOST_SHIFT = 0.002;
const MOST_SWING = 0.003;
const SAME_PLACE = 0.0005;

/** In radians, and exact for small angles too. */
export function turnBetween(a: ReadonlyQuat, b: ReadonlyQuat): number {
  const side = quat.dot(a, b) < 0 ? -1 : 1;
  const squares =
    (a[0] - side * b[0]) ** 2 +
    (a[1] - side * b[1]) ** 2 +
    (a[2] - side * b[2]) ** 2 +
    (a[3] - side * b[3]) ** 2;
  return 4 * Math.asin(Math.min(1, Math.sqrt(squares) / 2));
}

/** No bone is allowed less than its parent, whose error it starts with. */
function allowancesOf(bones: readonly Bone[]): number[] {
  const [depths, heights, reaches] = [bones.map(() => 0), bones.map(() => 0), bones.map(() => 0)];
  bones.forEach(({ parent }, bone) => (depths[bone] = (depths[parent] ?? -1) + 1));
  for (const [bone, { parent, position }] of [...bones.entries()].reverse()) {
    if (parent < 0) continue;
    heights[parent] = Math.max(heights[parent] ?? 0, (heights[bone] ?? 0) + 1);
    reaches[parent] = Math.max(reaches[parent] ?? 0, (reaches[bone] ?? 0) + vec3.length(position));
  }
  return depths.map((depth, bone) => {
    const height = heights[bone] ?? 0;
    const share = height === 0 ? 1 : ROOT_SHARE + ((1 - ROOT_SHARE) * depth) / (depth + height);
    return Math.min(MOST_TURN * share, MOST_SWING / (reaches[bone] ?? 0));
  });
}

/** From the first frame to the last, in the longest strides that fit. */
function stridesOver(frameCount: number, fits: (from: number, to: number) => boolean): number[] {
  const frames = [0];
  for (let from = 0; from < frameCount - 1; frames.push(from)) {
    let [good, bad] = [from + 1, from + 2];
    for (let stride = 1; bad < frameCount && fits(from, bad); stride *= 2) [good, bad] = [bad, bad + stride];
    for (bad = Math.min(bad, frameCount); bad - good > 1;) {
      const middle = (good + bad) >> 1;
      if (fits(from, middle)) good = middle;
      else bad = middle;
    }
    from = good;
  }
  return frames;
}

const valuesAt = (
  channel: Channel | undefined,
  rest: readonly number[],
  times: Float32Array,
): Float64Array[] =>
  Array.from(times, (seconds) =>
    channel ? sampleChannel(Float64Array.from(rest), channel, seconds) : Float64Array.from(rest),
  );

/**
 * As few keys, out of `times`, as keep every bone within 1 cm and 0.1° of `wanted` in the world. A bone has
 * positions only where it is a root or leaves its place at rest. Those in `kept` play that track instead.
 */
export function thinTracks(
  bones: readonly Bone[],
  wanted: readonly BakedTrack[],
  times: Float32Array,
  kept: ReadonlyMap<number, Track> = new Map(),
): Track[] {
  const allowances = allowancesOf(bones);
  /** For each bone and frame, the turn from where it will be to where it should be. */
  const errors: Float64Array[][] = [];
  const [turn, place] = [new Float64Array(4), new Float64Array(3)];

  return bones.map((rest, bone): Track => {
    const turns = valuesAt(wanted[bone]?.rotation, rest.rotation, times);
    const goals = turns.map((own, frame) =>
      quat.multiply(own.slice(), errors[rest.parent]?.[frame] ?? [0, 0, 0, 1], own),
    ) as Float64Array[];
    const track = kept.get(bone) ?? thinned();
    errors[bone] = valuesAt(track.rotation, rest.rotation, times).map(
      (own, frame) => quat.multiply(own, quat.conjugate(own, own), goals[frame] ?? own) as Float64Array,
    );
    return track;

    function thinned(): Track {
      const places = valuesAt(wanted[bone]?.position, rest.position, times);
      const moves = rest.parent < 0 || places.some((own) => vec3.distance(own, rest.position) > SAME_PLACE);
      const at = (values: Float64Array[], frame: number): Float64Array => values[frame] as Float64Array;
      const frames = stridesOver(times.length, (from, to) => {
        const [start = 0, end = 0] = [times[from], times[to]];
        for (let frame = from + 1; frame < to; frame++) {
          const share = ((times[frame] ?? 0) - start) / (end - start);
          slerpInto(turn, at(turns, from), at(turns, to), share);
          if (turnBetween(turn, at(goals, frame)) > (allowances[bone] ?? 0)) return false;
          lerpInto(place, at(places, from), at(places, to), share);
          if (moves && vec3.distance(place, at(places, frame)) > MOST_SHIFT) return false;
        }
        return true;
      });
      const keyTimes = Float32Array.from(frames, (frame) => times[frame] ?? 0);
      const channelOf = (values: Float64Array[]): Channel => ({
        times: keyTimes,
        values: Float32Array.from(frames.flatMap((frame) => [...at(values, frame)])),
      });
      return { bone, rotation: channelOf(turns), position: moves ? channelOf(places) : undefined };
    }
  });
}
