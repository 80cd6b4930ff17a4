import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { PerspectiveCamera, Ray, Vector3 } from 'three';
import { unhiddenIndices } from '../../src/stage/set/occlusion.js';

const camera = new PerspectiveCamera(90, 1, 0.1, 2000);
const screen = { width: 32, height: 32, matrix: camera.projectionMatrix.elements };

const facesOf = (corners, indices, more = {}) => ({
  positions: Float32Array.from(corners.flat()),
  indices: Uint32Array.from(indices),
  isSolid: true,
  isTwoSided: false,
  ...more,
});
/** It faces the camera, which looks down the Z axis. */
const wall = (left, right, away, more?) =>
  facesOf(
    [
      [left, -5, -away],
      [right, -5, -away],
      [right, 5, -away],
      [left, 5, -away],
    ],
    [0, 1, 2, 0, 2, 3],
    more,
  );
const keptOf = (...all) => unhiddenIndices(all, screen).map(({ length }) => length / 3);

test('what is behind solid walls is left out, and nothing else', () => {
  const far = wall(-5, 5, 40);
  expect(keptOf(far, wall(-5, 0, 10), wall(0, 5, 12))).toEqual([0, 2, 2]);
  expect(keptOf(far, wall(-5, -0.5, 10), wall(0.5, 5, 10))).toEqual([2, 2, 2]);
  expect(keptOf(far, wall(-5, 5, 10, { isSolid: false }))).toEqual([2, 2]);
  expect(keptOf(far, wall(5, -5, 10))).toEqual([2, 0]);
  expect(keptOf(far, wall(5, -5, 10, { isTwoSided: true }))).toEqual([0, 2]);
  // A poster, and a wall behind the camera.
  expect(keptOf(wall(-9, 9, 4), wall(-1, 1, 4.001), wall(-5, 5, -3))).toEqual([2, 2, 0]);
});

test('the first triangle that a ray through any pixel meets is kept', () => {
  const along = fc.integer({ min: -1e6, max: 1e6 }).map((value) => 20 * Math.sin(value));
  const triangle = fc
    .tuple(fc.array(fc.tuple(along, along, along), { minLength: 3, maxLength: 3 }), fc.nat(40), fc.boolean())
    .map(([corners, away, isTwoSided]) =>
      facesOf(
        corners.map(([x, y, z]) => [x, y, z / 2 - away]),
        [0, 1, 2],
        { isTwoSided },
      ),
    );
  fc.assert(
    fc.property(fc.array(triangle, { minLength: 25, maxLength: 25 }), (all) => {
      const kept = keptOf(...all);
      const corners = all.map(({ positions }) =>
        [0, 3, 6].map((at) => new Vector3().fromArray(positions, at)),
      );
      const [ray, hit, lost] = [new Ray(), new Vector3(), []];
      for (let pixel = 0; pixel < 32 * 32; pixel += 3) {
        const [x, y] = [pixel % 32, pixel >> 5].map((at) => (at + 0.5) / 16 - 1);
        ray.origin.copy(ray.direction.set(x, y, -1)).multiplyScalar(0.1);
        const depths = corners.map(
          ([a, b, c], at) => -(ray.intersectTriangle(a, b, c, !all[at].isTwoSided, hit)?.z ?? -Infinity),
        );
        const nearest = Math.min(...depths);
        if (nearest < Infinity && !kept[depths.indexOf(nearest)]) lost.push(pixel);
      }
      expect(lost).toEqual([]);
    }),
    { numRuns: 30 },
  );
});
