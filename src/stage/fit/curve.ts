import type { CameraDialect } from '../../formats/camera/document.js';
import { CUT_MS } from '../../scenes/camera/timing.js';

export interface Point {
  timeMs: number;
  value: number[];
}

export interface FittedKey extends Point {
  inControl: number[];
  outControl: number[];
}

interface Cubic {
  /** The index of its last point. */
  end: number;
  controls: [number[], number[]];
  error: number;
}

/** Settles a fit with too few points on the straight line, and is too weak to bend any other. */
const PULL_TO_LINE = 1e-6;
const MARGIN_MS = 0.2;
/** How far past the first failure a longer run is still tried: a fit does not get steadily worse. */
const LOOK_AHEAD = 8;
const NUDGE = 0.0001;

/** Its ends are fixed and it is linear in time, as the game's curves are, so least squares gives its control points. */
function cubicThrough(points: readonly Point[], start: number, end: number, isBent: boolean): Cubic {
  const [from, to] = [points[start], points[end]] as [Point, Point];
  const lineAt = (u: number): number[] =>
    from.value.map((value, axis) => value + ((to.value[axis] ?? 0) - value) * u);
  const rows = points.slice(start + 1, end).map(({ timeMs, value }) => {
    const u = (timeMs - from.timeMs) / (to.timeMs - from.timeMs);
    return {
      a: 3 * u * (1 - u) ** 2,
      b: 3 * u * u * (1 - u),
      off: lineAt(u).map((on, axis) => (value[axis] ?? 0) - on),
    };
  });
  const sum = (term: (row: (typeof rows)[number]) => number): number =>
    rows.reduce((total, row) => total + term(row), 0);
  const [aa, ab, bb] = [
    sum(({ a }) => a * a) + PULL_TO_LINE,
    sum(({ a, b }) => a * b),
    sum(({ b }) => b * b) + PULL_TO_LINE,
  ];
  const bends = from.value.map((_, axis): [number, number] => {
    if (!isBent) return [0, 0];
    const [alongA, alongB] = [
      sum(({ a, off }) => a * (off[axis] ?? 0)),
      sum(({ b, off }) => b * (off[axis] ?? 0)),
    ];
    const determinant = aa * bb - ab * ab;
    return [(alongA * bb - alongB * ab) / determinant, (alongB * aa - alongA * ab) / determinant];
  });
  const error = rows.reduce(
    (worst, { a, b, off }) =>
      Math.max(worst, Math.hypot(...bends.map(([p, q], axis) => (off[axis] ?? 0) - a * p - b * q))),
    0,
  );
  const control = (which: 0 | 1): number[] =>
    lineAt((which + 1) / 3).map((on, axis) => on + (bends[axis]?.[which] ?? 0));
  return { end, controls: [control(0), control(1)], error };
}

/** The longest run from `start` that one cubic fits. Neither it nor what remains may be so short that it is a cut. */
function longestRun(points: readonly Point[], start: number, tolerance: number, shortestMs: number): number {
  const last = points.length - 1;
  const timeOf = (index: number): number => points[index]?.timeMs ?? Infinity;
  const fits = (end: number): boolean => cubicThrough(points, start, end, true).error <= tolerance;
  let [least, most] = [start + 1, last];
  while (timeOf(least) - timeOf(start) <= shortestMs) least++;
  while (most >= least && timeOf(last) - timeOf(most) <= shortestMs) most--;
  if (least > most) return last;

  let [good, bad] = [least, least + 1];
  for (let stride = 2; bad <= most && fits(bad); stride *= 2) [good, bad] = [bad, bad + stride];
  for (bad = Math.min(bad, most + 1); bad - good > 1;) {
    const middle = (good + bad) >> 1;
    if (fits(middle)) good = middle;
    else bad = middle;
  }
  for (let end = bad + 1; end <= Math.min(most, bad + LOOK_AHEAD); end++) if (fits(end)) good = end;
  return good + LOOK_AHEAD >= most && fits(last) ? last : good;
}

/** Keys for one shot of one track, from at least two points. */
export function fitCurve(points: readonly Point[], tolerance: number, dialect: CameraDialect): FittedKey[] {
  const keyAt = (index: number): FittedKey => {
    const point = points[index] as Point;
    return { ...point, inControl: point.value, outControl: point.value };
  };
  const keys = [keyAt(0)];
  for (let start = 0; start < points.length - 1;) {
    const end = longestRun(points, start, tolerance, CUT_MS[dialect] + MARGIN_MS);
    const [from, to] = [keys.at(-1) as FittedKey, keyAt(end)];
    const line = cubicThrough(points, start, end, false);
    const isStraight = line.error <= tolerance / 4;
    // San Andreas draws a straight line from a key with no handle, and so a curve must have one.
    if (!isStraight || dialect === 'stream')
      [from.outControl, to.inControl] = (isStraight ? line : cubicThrough(points, start, end, true)).controls;
    if (
      !isStraight &&
      from.outControl.every((control, axis) => Math.abs(control - (from.value[axis] ?? 0)) < NUDGE)
    )
      from.outControl = from.value.map((value) => value + 2 * NUDGE);
    keys.push(to);
    start = end;
  }
  return keys;
}
