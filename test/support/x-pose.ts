// A sampler written apart from src/ and gl-matrix. It turns about an axis by an angle, where src/ uses slerp.

import type { XKeyBlock, XSet } from '../../src/formats/x/document.js';

type Vector = number[];

const dot = (a: Vector, b: Vector) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const times = (a: Vector, factor: number) => a.map((value) => value * factor);
const unit = (a: Vector) => times(a, 1 / Math.hypot(...a));
const mix = (a: Vector, b: Vector, u: number) => a.map((value, i) => value * (1 - u) + b[i] * u);
const cross = ([a, b, c]: Vector, [x, y, z]: Vector) => [b * z - c * y, c * x - a * z, a * y - b * x];
const sum = (...vectors: Vector[]) =>
  vectors.reduce((total, each) => total.map((value, i) => value + each[i]));

/** Turns `from` by the share `u` of the shortest turn that takes it to `to`. Both are three unit axes. */
function turnAxes(from: Vector[], to: Vector[], u: number): Vector[] {
  const spin = sum(...from.map((axis, i) => cross(axis, to[i])));
  if (Math.hypot(...spin) < 1e-12) return from;
  const trace = from.reduce((total, axis, i) => total + dot(axis, to[i]), 0);
  const angle = u * Math.atan2(Math.hypot(...spin), trace - 1);
  const [pivot, cos, sin] = [unit(spin), Math.cos(angle), Math.sin(angle)];
  return from.map((axis) =>
    sum(times(axis, cos), times(cross(pivot, axis), sin), times(pivot, dot(pivot, axis) * (1 - cos))),
  );
}

function axesOfQuaternion(quaternion: Vector): Vector[] {
  const [w, x, y, z] = unit(quaternion);
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
    [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
    [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
  ];
}

function mixMatrices(from: Vector, to: Vector, u: number): Vector {
  const [start, end] = [from, to].map((matrix) => [0, 4, 8].map((at) => matrix.slice(at, at + 3)));
  const [startScale, endScale] = [start, end].map((rows) => rows.map((row) => Math.hypot(...row)));
  const scale = mix(startScale, endScale, u);
  const rows = turnAxes(start.map(unit), end.map(unit), u).flatMap((axis, i) => [
    ...times(axis, scale[i]),
    0,
  ]);
  return [...rows, ...mix(from.slice(12), to.slice(12), u)];
}

export function keysOf({ times, values, width }: XKeyBlock): [time: number, values: Vector][] {
  return Array.from(times, (time, key) => [
    time,
    Array.from(values.subarray(key * width, (key + 1) * width)),
  ]);
}

/** A rotation comes back as its nine matrix values, so that the sign and length of a quaternion do not matter. */
function poseAt(block: XKeyBlock, tick: number): Vector {
  const valuesOf = (key: number) =>
    Array.from(block.values.subarray(key * block.width, (key + 1) * block.width));
  const before = Math.max(
    0,
    block.times.findLastIndex((time) => time <= tick),
  );
  const isBetween = block.times[before] < tick && before + 1 < block.times.length;
  const [from, to] = [valuesOf(before), valuesOf(isBetween ? before + 1 : before)];
  const u = isBetween ? (tick - block.times[before]) / (block.times[before + 1] - block.times[before]) : 0;
  if (block.kind === 'ROTATION') return turnAxes(axesOfQuaternion(from), axesOfQuaternion(to), u).flat();
  return block.kind === 'MATRIX' && isBetween ? mixMatrices(from, to, u) : mix(from, to, u);
}

/** Both ends of a range, and every key time of the sets between them. */
export function ticksWithin(sets: XSet[], from: number, to: number): number[] {
  const all = sets.flatMap((set) =>
    set.animations.flatMap(({ blocks }) => blocks.flatMap(({ times }) => [...times])),
  );
  return [...new Set([from, to, ...all.filter((tick) => tick > from && tick < to)])].sort((a, b) => a - b);
}

/** The largest difference in any value of any bone, over pairs of a source tick and a clip tick. */
export function poseError(sources: XSet[], clip: XSet, ticks: [source: number, clip: number][]): number {
  const [expected, actual] = [sources, [clip]].map((sets) =>
    sets.flatMap((set) =>
      set.animations.flatMap(({ bone, blocks }) => blocks.map((block) => ({ bone, block }))),
    ),
  );
  const [wanted, got] = [expected, actual].map((all) =>
    all.map(({ bone, block }) => `${bone}:${block.keyType}`).join(),
  );
  if (wanted !== got) throw new Error(`The clip has the tracks ${got}, not ${wanted}.`);

  let worst = 0;
  for (const [index, { block }] of expected.entries()) {
    for (const [sourceTick, clipTick] of ticks) {
      const pose = poseAt(actual[index].block, clipTick);
      worst = Math.max(worst, ...poseAt(block, sourceTick).map((value, i) => Math.abs(value - pose[i])));
    }
  }
  return worst;
}

/** For a clip that keeps the source's timing. */
export function clipError(sources: XSet[], clip: XSet, from: number, to: number): number {
  return poseError(
    sources,
    clip,
    ticksWithin(sources, from, to).map((tick) => [tick, tick - from]),
  );
}
