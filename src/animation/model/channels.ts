import type { Channel } from './model.js';

/** In place. Files hold quaternions far from unit length, and one of no length is taken as no rotation. */
export function normalizeRotations(values: Float32Array): Float32Array {
  for (let at = 0; at < values.length; at += 4) {
    let squares = 0;
    for (let axis = at; axis < at + 4; axis++) squares += (values[axis] ?? 0) ** 2;
    const length = Math.sqrt(squares);
    if (length > 0) for (let axis = at; axis < at + 4; axis++) values[axis] = (values[axis] ?? 0) / length;
    else values.set([0, 0, 0, 1], at);
  }
  return values;
}

/** Makes a channel hold its value up to each of these keys and then jump, where it would have blended. */
export function withJumpsAt(channel: Channel, keys: ReadonlySet<number>): Channel {
  const width = channel.values.length / channel.times.length;
  const times: number[] = [];
  const values: number[] = [];
  channel.times.forEach((time, key) => {
    for (const source of key > 0 && keys.has(key) ? [key - 1, key] : [key]) {
      times.push(time);
      for (let axis = 0; axis < width; axis++) values.push(channel.values[source * width + axis] ?? 0);
    }
  });
  return { times: Float32Array.from(times), values: Float32Array.from(values) };
}

/** Each quaternion on the side of the one before, which Blender and the game both need in order to blend them. */
export function onOneSide(rotations: Float32Array): Float32Array {
  const values = rotations.slice();
  for (let at = 4; at < values.length; at += 4) {
    let dot = 0;
    for (let axis = at; axis < at + 4; axis++) dot += (values[axis] ?? 0) * (values[axis - 4] ?? 0);
    if (dot < 0) for (let axis = at; axis < at + 4; axis++) values[axis] = -(values[axis] ?? 0);
  }
  return values;
}
