import { describe, expect, test } from '@jest/globals';
import { poseSampler } from '../../src/scenes/camera/pose.js';
import { shotsOf } from '../../src/scenes/camera/shots.js';
import { sceneDurationMs } from '../../src/scenes/timeline.js';
import { sceneOf } from '../support/open-scene.js';
import { cameraFile } from '../support/scene-text.js';

function cameraOf(tracks, game = 'SAN_ANDREAS') {
  const { keys, dialect } = sceneOf(game, { dat: cameraFile(tracks) }).camera;
  return { fovAt: (timeMs) => poseSampler(keys, dialect)(timeMs).fov, shots: shotsOf(keys, dialect) };
}

test('the position track alone sets the duration, truncated to a millisecond', () => {
  const dat = cameraFile({
    seconds: 50,
    position: [
      [0, [0, 0, 0]],
      [22.333334, [1, 0, 0]],
    ],
  });
  expect(sceneDurationMs(sceneOf('SAN_ANDREAS', { dat }))).toBe(22333);
});

describe('a blend', () => {
  const still = {
    fov: [
      [0, 40],
      [10, 80],
    ],
  };

  test('is linear in San Andreas when the outgoing control point is the value, whatever the incoming one', () => {
    expect(cameraOf(still).fovAt(2500)).toBe(50);
    expect(
      cameraOf({
        fov: [
          [0, 40],
          [10, 80, 999, 80],
        ],
      }).fovAt(2500),
    ).toBe(50);
  });

  test('is cubic otherwise', () => {
    expect(
      cameraOf({
        fov: [
          [0, 40, 40, 48],
          [10, 80, 56, 80],
        ],
      }).fovAt(5000),
    ).toBe((40 + 3 * 48 + 3 * 56 + 80) / 8);
  });

  test('always eases in Vice City', () => {
    expect(cameraOf(still, 'VICE_CITY').fovAt(2500)).toBe(40 + 40 * (3 / 16 - 2 / 64));
  });

  test('holds its last value once the scene has ended', () => {
    expect([10_000, 99_000].map(cameraOf(still).fovAt)).toEqual([80, 80]);
  });
});

describe('a short segment', () => {
  const jump = (seconds) => ({
    fov: [
      [0, 40],
      [4, 40],
      [4 + seconds, 80],
      [10, 80],
    ],
  });

  test.each([
    ['SAN_ANDREAS', 0.032, 0.034],
    ['GTA3', 0.075, 0.077],
  ])('is a cut in %s up to %d s', (game, cut, blend) => {
    expect(cameraOf(jump(cut), game).fovAt(4010)).toBe(80);
    expect(cameraOf(jump(blend), game).fovAt(4010)).toBeLessThan(60);
  });

  test('hides its wild control points', () => {
    expect(
      cameraOf({
        fov: [
          [0, 40],
          [4, 40, 40, 9e9],
          [4.02, 80, -9e9, 80],
          [10, 80],
        ],
      }).fovAt(4010),
    ).toBe(80);
  });
});

test('a shot ends where the position or the target really jumps', () => {
  const [here, there] = [
    [0, 0, 0],
    [5, 5, 0],
  ];
  const { shots } = cameraOf({
    position: [
      [0, here],
      [2, here],
      [2.02, there],
      [4, there],
      [4.02, there],
      [10, here],
    ],
    target: [
      [0, here],
      [2, here],
      [2.02, there],
      [7, there],
      [7, here],
      [10, here],
    ],
  });
  expect(shots).toEqual([
    { startMs: 0, endMs: 2000 },
    { startMs: 2000, endMs: 7000 },
    { startMs: 7000, endMs: 10_000 },
  ]);
});
