import type { CameraDialect, CameraKey, KeyValue, TrackName } from '../../formats/camera/document.js';
import { tidy } from '../timeline.js';
import { cutTimes } from './shots.js';
import { cutIndexAt } from './split-track.js';
import { keyTimeMs } from './timing.js';
import { combine } from './values.js';

/** The field of view and the roll often cut a frame or two before or after the position does. */
const LOOSE_CUT_MS = 100;
const WIDEST_FOV = 179;

/** The keys at which a shot's own view starts and ends. Any outside them still show its neighbour's. */
function settledEnds(keys: CameraKey[], dialect: CameraDialect): [from: number, to: number] {
  const [startMs = 0, endMs = 0] = [keys[0], keys.at(-1)].map((key) => key && keyTimeMs(key));
  const reach = Math.min(LOOSE_CUT_MS, (endMs - startMs) / 3);
  const cuts = cutTimes(keys, dialect);
  const late = cuts.findLast((time) => time <= startMs + reach);
  const early = cuts.find((time) => time >= endMs - reach);
  return [
    late === undefined ? 0 : cutIndexAt(keys, late, dialect) + 1,
    early === undefined ? keys.length - 1 : cutIndexAt(keys, early, dialect),
  ];
}

/** Moves `own` by a share of the way from `from` to `to`. */
function carried(track: TrackName, own: number, from: number, to: number, share: number): number {
  // An angle of view goes by proportion, which cannot take it below nothing.
  const isAngle = track === 'fov' && from > 0 && to > 0;
  return isAngle ? Math.min(WIDEST_FOV, own * (to / from) ** share) : own + (to - from) * share;
}

/**
 * New values for the keys of one shot on one track, when its ends take these. A key between follows each end, the more
 * the nearer it is to that in time. Left behind, it would whip the camera back to its old view.
 */
export function reframed(
  keys: CameraKey[],
  track: TrackName,
  dialect: CameraDialect,
  { start, end }: { start?: KeyValue | null; end?: KeyValue | null },
): KeyValue[] {
  const [from, to] = settledEnds(keys, dialect);
  const [first, last] = [keys[from], keys[to]] as [CameraKey, CameraKey];
  return keys.map((key, index) => {
    if (index <= from) return start ?? key.value;
    if (index >= to) return end ?? key.value;
    const share = (keyTimeMs(key) - keyTimeMs(first)) / (keyTimeMs(last) - keyTimeMs(first)) || 0;
    const values = [key.value, first.value, start ?? first.value, last.value, end ?? last.value];
    return combine(values, (own, oldStart, newStart, oldEnd, newEnd) => {
      const moved = carried(track, carried(track, own, oldStart, newStart, 1 - share), oldEnd, newEnd, share);
      return moved === own ? own : tidy(moved);
    });
  });
}
