// Turns a list of shots into a San Andreas camera file. A shot is { until, fov, roll, from, at }: it ends at
// `until` seconds, and each of its tracks passes through the listed values at even intervals.
import { crlf, float } from './spelling.mjs';

/** The game jumps across a segment this short. Stock files cut their vector tracks with the same gap. */
const CUT_SECONDS = 0.02;

export function cameraFile(shots) {
  const blocks = [
    trackRows(shots, 0, ({ fov }) => fov.map(straightKey)),
    trackRows(shots, 0, ({ roll = [0, 0] }) => roll.map(straightKey)),
    trackRows(shots, CUT_SECONDS, ({ from }) => curvedKeys(from)),
    trackRows(shots, CUT_SECONDS, ({ at }) => curvedKeys(at)),
  ];
  return crlf([...blocks.flatMap((rows) => [`${rows.length},`, ...rows, ';']), ';']);
}

function trackRows(shots, gap, keysOf) {
  return shots.flatMap((shot, index) => {
    const start = shots[index - 1]?.until ?? 0;
    const end = index === shots.length - 1 ? shot.until : shot.until - gap;
    const keys = keysOf(shot);
    return keys.map((numbers, step) => {
      const seconds = start + ((end - start) * step) / (keys.length - 1);
      return `${float(seconds)}f,${numbers.map((number) => `${float(number)},`).join('')}`;
    });
  });
}

const straightKey = (value) => [value, value, value];

/** A Catmull-Rom curve through the points, as the value and two Bezier control points of each key. */
function curvedKeys(points) {
  if (points.length === 2) return points.map((point) => straightKey(point).flat());
  return points.map((point, index) => {
    const before = points[index - 1];
    const after = points[index + 1];
    const steps = before && after ? 2 : 1;
    const handle = point.map((_, axis) => ((after ?? point)[axis] - (before ?? point)[axis]) / steps / 3);
    const incoming = point.map((value, axis) => (before ? value - handle[axis] : value));
    const outgoing = point.map((value, axis) => (after ? value + handle[axis] : value));
    return [...point, ...incoming, ...outgoing];
  });
}

/** Points on an arc about `centre`. Each of the others is a pair: its value at the start and at the end. */
export function orbit([x, y], { degrees, radius, height }) {
  const count = Math.ceil(Math.abs(degrees[1] - degrees[0]) / 45) + 1;
  return Array.from({ length: count }, (_, index) => {
    const along = ([first, last]) => first + ((last - first) * index) / (count - 1);
    const angle = (along(degrees) * Math.PI) / 180;
    return [x + along(radius) * Math.cos(angle), y + along(radius) * Math.sin(angle), along(height)];
  });
}

export const still = (point) => [point, point];
