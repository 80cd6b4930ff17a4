import type { Channel } from '../../animation/model/model.js';
import { keyAt, sampleChannel } from '../../animation/model/pose.js';

/** Blender merges keys that are much closer. */
export const JUMP_SECONDS = 0.001;

function isRising(times: Float32Array): boolean {
  for (let key = 1; key < times.length; key++) if ((times[key] ?? 0) <= (times[key - 1] ?? 0)) return false;
  return true;
}

/** glTF's times must rise, so the first key of a jump comes just before the last, where there is room. */
function withoutJumps({ times, values }: Channel): Channel {
  const width = values.length / times.length;
  const [newTimes, newValues]: [number[], number[]] = [[], []];
  times.forEach((time, key) => {
    const last = newTimes.at(-1) ?? -Infinity;
    const isLeft = time === times[key + 1];
    const moment = isLeft ? Math.fround(Math.max(time - JUMP_SECONDS, (time + last) / 2)) : time;
    if (isLeft && (time === times[key - 1] || moment <= last || moment >= time || moment < 0)) return;
    newTimes.push(moment);
    newValues.push(...values.subarray(key * width, (key + 1) * width));
  });
  return { times: Float32Array.from(newTimes), values: Float32Array.from(newValues) };
}

/** glTF has no time before 0, as some IFPs have. */
function fromZero(channel: Channel): Channel {
  const { times, values } = channel;
  if ((times[0] ?? 0) >= 0) return channel;
  const [width, next] = [values.length / times.length, keyAt(times, 0) + 1];
  return {
    times: Float32Array.from([0, ...times.subarray(next)]),
    values: Float32Array.from([
      ...sampleChannel(new Float64Array(width), channel, 0),
      ...values.subarray(next * width),
    ]),
  };
}

/** Blender blends a quaternion's numbers one by one, so each must lie on the side of the one before. */
function onOneSide(rotations: Float32Array): Float32Array {
  const values = rotations.slice();
  for (let at = 4; at < values.length; at += 4) {
    let dot = 0;
    for (let axis = at; axis < at + 4; axis++) dot += (values[axis] ?? 0) * (values[axis - 4] ?? 0);
    if (dot < 0) for (let axis = at; axis < at + 4; axis++) values[axis] = -(values[axis] ?? 0);
  }
  return values;
}

/** The same motion, as glTF and its readers need it. */
export function playable(source: Channel): Channel {
  const channel = fromZero(source);
  const { times, values } = isRising(channel.times) ? channel : withoutJumps(channel);
  return { times, values: values.length === 4 * times.length ? onOneSide(values) : values };
}
