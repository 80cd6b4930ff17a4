import { onOneSide } from '../../animation/model/channels.js';
import type { Channel } from '../../animation/model/model.js';
import { keyAt, sampleChannel } from '../../animation/model/pose.js';
import { turnBetween } from '../../animation/model/thin.js';

/** Blender merges keys that are much closer. */
export const JUMP_SECONDS = 0.001;
/** In radians. Over a turn this wide, Blender strays by 0.004°. */
const WIDEST_TURN = Math.PI / 12;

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

/** Blender blends a quaternion's numbers one by one, which strays from the game's arc on a wide turn. */
export function inSmallTurns(channel: Channel): Channel {
  const { times, values } = channel;
  const [newTimes, newValues]: [number[], number[]] = [[], []];
  const between = new Float64Array(4);
  times.forEach((time, key) => {
    const [own, span] = [values.subarray(4 * key, 4 * key + 4), (times[key + 1] ?? time) - time];
    newTimes.push(time);
    newValues.push(...own);
    const turn = span > 0 ? turnBetween(own, values.subarray(4 * key + 4)) : 0;
    const steps = Math.min(Math.ceil(turn / WIDEST_TURN), Math.floor(span / (2 * JUMP_SECONDS)));
    for (let step = 1; step < steps; step++) {
      const moment = Math.fround(time + (span * step) / steps);
      newTimes.push(moment);
      newValues.push(...sampleChannel(between, channel, moment));
    }
  });
  return { times: Float32Array.from(newTimes), values: Float32Array.from(newValues) };
}

/** The same motion, as glTF and its readers need it. */
export function playable(source: Channel): Channel {
  const channel = fromZero(source);
  const { times, values } = isRising(channel.times) ? channel : withoutJumps(channel);
  return { times, values: values.length === 4 * times.length ? onOneSide(values) : values };
}
