import { expect } from '@jest/globals';

/** Takes lists of numbers, or vectors. */
export function expectNear(actual, wanted, tolerance) {
  const [got, want] = [actual, wanted].map((value) =>
    'x' in value ? [value.x, value.y, value.z] : [...value],
  );
  expect(got.map((value, at) => (Math.abs(value - want[at]) <= tolerance ? want[at] : value))).toEqual(want);
}
