import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fitProjection } from '../../src/site/plots/ground.js';
import { project, viewCone } from '../../src/site/plots/view-cone.js';

const metres = fc.integer({ min: -300_000, max: 300_000 }).map((centimetres) => centimetres / 100);
const anyPoints = fc.array(fc.record({ x: metres, y: metres }), { minLength: 1 });

test('every point of a scene falls inside its plot', () => {
  fc.assert(
    fc.property(anyPoints, (points) => {
      const projection = fitProjection(points);
      return points
        .map((point) => project(projection, point))
        .every(([x, y]) => x > 0 && x < 720 && y > 0 && y < 400);
    }),
  );
});

test('a scene that runs north is turned, not mirrored, and its view cone turns with it', () => {
  const [position, north, east] = [
    { x: 0, y: 0 },
    { x: 0, y: 40 },
    { x: 2, y: 0 },
  ];
  const projection = fitProjection([position, north, east]);
  const [[x, y], [northX], [, eastY]] = [position, north, east].map((point) => project(projection, point));
  expect(northX).toBeLessThan(x);
  expect(eastY).toBeLessThan(y);

  // Looking north with a right angle of view, its edges run diagonally to the left.
  const [, edgeX, edgeY] =
    /L(\S+) (\S+)A/.exec(viewCone(projection, { position, target: north, fov: 90 }))?.map(Number) ?? [];
  expect(edgeX).toBeLessThan(x);
  expect(Math.abs(edgeY - y)).toBeCloseTo(x - edgeX, 0);
});
