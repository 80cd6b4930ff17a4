import type { CameraKey, KeyValue } from '../../formats/camera/document.js';

export function componentsOf(value: KeyValue): number[] {
  return typeof value === 'number' ? [value] : [value.x, value.y, value.z];
}

/** Combines values of one shape, component by component. */
export function combine<T extends KeyValue>(
  values: readonly T[],
  work: (...components: number[]) => number,
): T {
  const axis = (index: number): number => work(...values.map((value) => componentsOf(value)[index] ?? 0));
  return (typeof values[0] === 'number' ? axis(0) : { x: axis(0), y: axis(1), z: axis(2) }) as T;
}

export function distance(a: KeyValue, b: KeyValue): number {
  return Math.hypot(...componentsOf(combine([a, b], (from, to) => to - from)));
}

export function stillKey<T extends KeyValue>(seconds: number, value: T): CameraKey<T> {
  return { seconds, value, inControl: value, outControl: value };
}

/** Stock files hold control points in the billions on their cuts, where the game never uses them. */
export function isWild(control: KeyValue, from: CameraKey, to: CameraKey): boolean {
  return distance(control, from.value) > 1000 + 10 * distance(from.value, to.value);
}
