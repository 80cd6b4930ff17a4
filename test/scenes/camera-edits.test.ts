import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { diagnosticsOf, edited, refusalOf, sceneOf, textOf } from '../support/open-scene.js';
import { camera } from '../support/scene-arbitraries.js';
import { cameraFile, times } from '../support/scene-text.js';

const sceneWith = (tracks) => sceneOf('SAN_ANDREAS', { dat: cameraFile(tracks) });
const after = (tracks, edit) => textOf(edited(sceneWith(tracks), edit), 'dat');

test('a key is added in time order, or removed, and the count follows', () => {
  const three = {
    fov: [
      [0, 60],
      [2.5, 45],
      [10, 60],
    ],
  };
  expect(after({}, { cameraKeyAdd: { track: 'FOV', timeMs: 2500, scalar: { value: 45 } } })).toBe(
    cameraFile(three),
  );
  expect(after(three, { cameraKeyRemove: { track: 'FOV', index: 1 } })).toBe(cameraFile());
});

test('a moved key carries its control points', () => {
  const track = (x) => ({
    target: [
      [0, [x, 0, 0], [x - 1, 0, 0], [x + 2, 1, 0]],
      [10, [0, 0, 0]],
    ],
  });
  const edit = { cameraKeyUpdate: { track: 'TARGET', index: 0, vector: { value: { x: 8, y: 0, z: 0 } } } };
  expect(after(track(5), edit)).toBe(cameraFile(track(8)));
});

test('a cut that becomes a blend loses the wild control points that it hid', () => {
  const fov = [
    [0, 60],
    [4, 60, 60, 9e9],
    [4.02, 40, -9e9, 41],
    [10, 40],
  ];
  expect(after({ fov }, { cameraKeyUpdate: { track: 'FOV', index: 2, timeMs: 6000 } })).toBe(
    cameraFile({
      fov: [
        [0, 60],
        [4, 60],
        [6, 40, 40, 41],
        [10, 40],
      ],
    }),
  );
});

test('a scalar is refused for a track of vectors', () => {
  const edit = { cameraKeyAdd: { track: 'POSITION', timeMs: 1, scalar: { value: 1 } } };
  expect(refusalOf(() => after({}, edit))).toMatchObject({ field: 'edits.0.cameraKeyAdd.scalar' });
});

test('all four tracks give a scene its first camera', () => {
  const held = (value) => [0, 10_000].map((timeMs) => ({ timeMs, value }));
  const cameraSet = {
    fov: held(60),
    roll: held(0),
    position: held({ x: 0, y: -5, z: 1 }),
    target: held({ x: 0, y: 0, z: 1 }),
  };
  expect(textOf(edited(sceneOf('SAN_ANDREAS', { cut: 'info\nend\n' }), { cameraSet }), 'dat')).toBe(
    cameraFile(),
  );
});

test('after a retime a cut is a cut and a blend is a blend', () => {
  const gapsOf = (scene) =>
    Object.values(scene.camera.keys).map((keys) =>
      keys.slice(1).map((key, index) => key.seconds - keys[index].seconds <= 0.032),
    );
  fc.assert(
    fc.property(camera, fc.constantFrom(0.1, 0.37, 0.5, 1.01, 2, 3.3, 20), ({ text }, factor) => {
      const scene = sceneOf('SAN_ANDREAS', { dat: text });
      const retimed = edited(scene, { retime: { factor } });
      expect(gapsOf(retimed)).toEqual(gapsOf(scene));
      expect(retimed.camera.keys.position.at(-1).seconds).toBeCloseTo(10 * factor, 5);
      expect(diagnosticsOf(retimed).filter(({ severity }) => severity === 'ERROR')).toEqual([]);
    }),
  );
});

test('a retime that would turn a baked move into steps is refused', () => {
  const baked = { fov: times(301, (frame) => [frame / 30, 60]) };
  expect(refusalOf(() => after(baked, { retime: { factor: 0.5 } })).code).toBe('CANNOT_RETIME');
});

test("a reframed shot carries its inner keys along, each by its share of either end's move", () => {
  const position = (...xs) => ({ position: [0, 0.1, 5, 10].map((time, key) => [time, [xs[key], 0, 1]]) });
  const at = (x) => ({ position: { x, y: 0, z: 1 } });
  expect(after(position(0, 0, 3, 2), { shotViewSet: { shot: 0, start: at(20), end: at(22) } })).toBe(
    cameraFile(position(20, 20, 23, 22)),
  );
  expect(after(position(0, 0, 3, 2), { shotViewSet: { shot: 0, start: at(10) } })).toBe(
    cameraFile(position(10, 9.9, 8, 2)),
  );
});

test('a field of view is carried in proportion, and one that cuts a frame late starts with its shot', () => {
  const fov = (...angles) => ({ fov: [0, 0.04, 0.04, 5, 10].map((time, key) => [time, angles[key]]) });
  const edit = { shotViewSet: { shot: 0, start: { fov: 15 }, end: { fov: 15 } } };
  expect(after(fov(30, 30, 60, 20, 60), edit)).toBe(cameraFile(fov(15, 15, 15, 5, 15)));
});
