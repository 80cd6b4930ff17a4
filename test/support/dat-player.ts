// Plays a camera's .dat by the games' rules. It shares no code with src/.
import { Vector3 } from 'three';

const DEGREES = 180 / Math.PI;

/** The keys of the zoom, the roll, the position and the target. */
export function tracksOf(dat) {
  const blocks = Buffer.from(dat).toString('latin1').split(';').slice(0, 4);
  return blocks.map((block, index) => {
    const [count, ...numbers] = block.split(',').map(parseFloat);
    const width = index < 2 ? 1 : 3;
    return Array.from({ length: count }, (_, key) => {
      const row = numbers.slice(key * (1 + 3 * width));
      const [value, into, out] = [0, 1, 2].map((part) => row.slice(1 + part * width, 1 + (part + 1) * width));
      return { ms: Math.fround(Math.fround(row[0]) * 1000), value, into, out };
    });
  });
}

function valueAt(keys, ms, isSanAndreas) {
  let next = keys.findIndex((key, index) => index > 0 && key.ms > ms);
  if (next < 0) return keys.at(-1).value;
  const isCut = () => next + 1 < keys.length && keys[next].ms - keys[next - 1].ms <= (isSanAndreas ? 32 : 75);
  if (isCut()) next++;
  while (!isSanAndreas && isCut()) next++;
  const [a, b] = [keys[next - 1], keys[next]];
  const u = Math.min(1, Math.max(0, (ms - a.ms) / (b.ms - a.ms) || 0));
  if (isSanAndreas && a.out.every((control, axis) => control === a.value[axis]))
    return a.value.map((value, axis) => value + (b.value[axis] - value) * u);
  const v = 1 - u;
  return a.value.map(
    (value, axis) =>
      v ** 3 * value + 3 * u * v * v * a.out[axis] + 3 * u * u * v * b.into[axis] + u ** 3 * b.value[axis],
  );
}

export function datPlayer(dat, game = 'SAN_ANDREAS') {
  const tracks = tracksOf(dat);
  return {
    durationMs: Math.trunc(tracks[2].at(-1).ms),
    keyCounts: tracks.map((keys) => keys.length),
    viewAt(ms) {
      const [[fov], [roll], position, target] = tracks.map((keys) =>
        valueAt(keys, ms, game === 'SAN_ANDREAS'),
      );
      const forward = new Vector3(...target).sub(new Vector3(...position)).normalize();
      const up = new Vector3(-Math.sin(roll / DEGREES), 0, Math.cos(roll / DEGREES)).projectOnPlane(forward);
      return { position, forward: forward.toArray(), up: up.normalize().toArray(), fov };
    },
  };
}

/** The largest differences over pairs of views. */
export function worstOf(pairs) {
  const apart = (a, b, part) => Math.hypot(...a[part].map((value, axis) => value - b[part][axis]));
  const most = (measure) => pairs.reduce((worst, [a, b]) => Math.max(worst, measure(a, b)), 0);
  return {
    metres: most((a, b) => apart(a, b, 'position')),
    degrees: most((a, b) => Math.max(apart(a, b, 'forward'), apart(a, b, 'up')) * DEGREES),
    fovDegrees: most((a, b) => Math.abs(a.fov - b.fov)),
  };
}

/** What is past 1 cm or 0.1°. */
export const strayOf = ({ metres, degrees, fovDegrees }) =>
  Object.entries({ metres, degrees, fovDegrees }).filter(
    ([name, error]) => !(error <= (name === 'metres' ? 0.01 : 0.1)),
  );
