// Simple IFP tracks. A motion is a function from the scene's length in seconds to its tracks, and a route is a
// list of [seconds, x, y, z, heading in degrees] that holds its last pose to the end.

const KEYS_PER_SECOND = 4;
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

function poseOn(route, seconds) {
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

export const person = (route) => (length) => {
  const stride = (degrees) => (seconds) => degrees * Math.min(1, speedOn(route, seconds));
  return [
    rootTrack(route, length, 0),
    swing(' Head', 5, length, 'x', 0.15, () => 12),
    swing(' R UpperArm', 22, length, 'y', 1, stride(18)),
    swing(' L UpperArm', 32, length, 'y', 1, stride(-18)),
    swing(' L Thigh', 41, length, 'y', 1, stride(25)),
    swing(' R Thigh', 51, length, 'y', 1, stride(-25)),
  ];
};

export const bird = (route) => (length) => [
  rootTrack(route, length, null),
  swing('wing_l', null, length, 'y', 1, () => 35),
  swing('wing_r', null, length, 'y', 1, () => -35),
];

export const talking = (length) => [swing(' Jaw', 8, length, 'z', 0.9, () => 6)];

/** For an attached object, whose place comes from its parent's bone. */
export const dangling = (length) => [swing('Root', null, length, 'x', 0.5, () => 10)];
