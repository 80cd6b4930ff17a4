// Simple IFP tracks. A motion is a function from the scene's length in seconds to its tracks, and a route is a
// list of [seconds, x, y, z, heading in degrees] that holds its last pose to the end.

import { quat } from 'gl-matrix';
import { BONES, JAW, localTurns, stance, upright } from './rig.mjs';

const KEYS_PER_SECOND = 4;
/** Enough for a walk. */
const PERSON_KEYS_PER_SECOND = 8;
const AXES = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

function turn(axis, degrees) {
  const half = (degrees * Math.PI) / 360;
  const [x, y, z] = AXES[axis].map((component) => component * Math.sin(half));
  return { x, y, z, w: Math.cos(half) };
}

function track(bone, boneId, length, poseAt) {
  const keys = Array.from({ length: length * KEYS_PER_SECOND + 1 }, (_, index) => {
    const seconds = index / KEYS_PER_SECOND;
    return { timeMs: seconds * 1000, position: null, scale: null, ...poseAt(seconds) };
  });
  return { bone, boneId, keys };
}

export function poseOn(route, seconds) {
  const next = route.findIndex(([time]) => time > seconds);
  if (next < 0) return route.at(-1).slice(1);
  const [start, ...from] = route[next - 1];
  const [end, ...to] = route[next];
  const progress = (seconds - start) / (end - start);
  const eased = progress * progress * (3 - 2 * progress);
  return from.map((value, index) => value + (to[index] - value) * eased);
}

function speedOn(route, seconds) {
  const [x, y] = poseOn(route, seconds);
  const [nextX, nextY] = poseOn(route, seconds + 0.1);
  return Math.hypot(nextX - x, nextY - y) * 10;
}

function rootTrack(route, length, boneId) {
  return track('Root', boneId, length, (seconds) => {
    const [x, y, z, heading] = poseOn(route, seconds);
    return { rotation: turn('z', heading), position: { x, y, z } };
  });
}

/** Turns a bone to and fro, `hertz` times a second, by as many degrees as `reach` gives for the moment. */
function swing(bone, boneId, length, axis, hertz, reach) {
  return track(bone, boneId, length, (seconds) => ({
    rotation: turn(axis, reach(seconds) * Math.sin(2 * Math.PI * hertz * seconds)),
  }));
}

export const prop = (route) => (length) => [rootTrack(route, length, null)];

/** Its wheels turn as far as it has come. */
export const vehicle = (route) => (length) => [
  rootTrack(route, length, null),
  ...['lb', 'lf', 'rb', 'rf'].map((corner) =>
    track(`wheel_${corner}`, null, length, (seconds) => ({
      rotation: turn('x', -40 * poseOn(route, seconds)[1]),
    })),
  ),
];

/** Where a route's height is not 0 and stays so, the person sits. */
function stanceOn(route, seconds) {
  const [, , z] = poseOn(route, seconds);
  const isSeated = z !== 0 && poseOn(route, seconds + 0.1)[2] === z;
  const pace = isSeated ? 0 : Math.min(1, speedOn(route, seconds) / 1.2);
  const wave = (hertz, phase = 0) => Math.sin(2 * Math.PI * (hertz * seconds + phase) + route[0][1]);
  const gesture = (1 - pace) * Math.max(0, wave(0.13)) ** 2;
  const trunk = {
    chest: upright(2 + 3 * pace, 6 * pace * wave(0.9)),
    head: upright(3 + 4 * wave(0.31), 10 * wave(0.11)),
  };
  return stance(trunk, (side) => ({
    arm: -side * 20 * pace * wave(0.9) + (side < 0 ? 16 * gesture : 0) + (isSeated ? 20 : 0),
    spread: 10,
    elbow: 10 + 14 * pace + (side < 0 ? gesture * (70 + 10 * wave(0.8)) : 0) + (isSeated ? 45 : 0),
    thigh: isSeated ? 80 : pace * (6 + side * 24 * wave(0.9)),
    knee: isSeated ? 75 : pace * (8 + 42 * Math.max(0, side * wave(0.9, 0.3))),
  }));
}

/** A key that only repeats its neighbours is left out. */
function withoutRests(keys) {
  const spell = (key) =>
    key && JSON.stringify([key.rotation, key.position], (_, value) => value?.toFixed?.(4) ?? value);
  return keys.filter(
    (key, index) => spell(key) !== spell(keys[index - 1]) || spell(key) !== spell(keys[index + 1]),
  );
}

export const person = (route) => (length) => {
  const moments = Array.from({ length: length * PERSON_KEYS_PER_SECOND + 1 }, (_, index) => {
    const seconds = index / PERSON_KEYS_PER_SECOND;
    const [x, y, z, heading] = poseOn(route, seconds);
    const turns = localTurns(stanceOn(route, seconds));
    turns[0] = quat.multiply([], quat.rotateZ([], quat.create(), (heading * Math.PI) / 180), turns[0]);
    return { timeMs: seconds * 1000, turns, position: { x, y, z } };
  });
  return BONES.filter((bone) => bone !== JAW).map(({ name, id }, bone) => ({
    bone:
      bone === 0
        ? 'Root'
        : ` ${name
            .replace(/^left/, 'L')
            .replace(/^right/, 'R')
            .replace(/\b\w/g, (letter) => letter.toUpperCase())}`,
    boneId: id,
    keys: withoutRests(
      moments.map(({ timeMs, turns, position }) => {
        const [x, y, z, w] = turns[bone];
        return { timeMs, rotation: { x, y, z, w }, position: bone === 0 ? position : null, scale: null };
      }),
    ),
  }));
};

export const bird = (route) => (length) => [
  rootTrack(route, length, null),
  swing('wing_l', null, length, 'y', 1, () => 35),
  swing('wing_r', null, length, 'y', 1, () => -35),
];

/** The jaw starts a little before each of its lines and runs on after it, and is never quite still. */
export function talking(length, lines) {
  const isSpeaking = (ms) =>
    lines.some(([start, duration]) => ms > start - 300 && ms < start + duration + 500);
  return [swing(' Jaw', JAW.id, length, 'z', 0.9, (seconds) => (isSpeaking(1000 * seconds) ? 6 : 0.4))];
}

/** For an object that hangs from a hand, whose X points down. */
export const dangling = (length) => [
  track('Root', null, length, (seconds) => ({ rotation: turn('y', 8 * Math.sin(Math.PI * seconds) - 90) })),
];
