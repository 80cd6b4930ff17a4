import {
  mapTracks,
  TRACK_NAMES,
  type CameraDialect,
  type CameraKeys,
  type KeyValue,
} from '../../formats/camera/document.js';
import type { Vec3 } from '../../formats/records/fields.js';
import { cameraDurationMs, keyTimeMs, segmentsOf, type Segment } from './timing.js';
import { combine, distance } from './values.js';

export interface CameraPose {
  fov: number;
  roll: number;
  position: Vec3;
  target: Vec3;
}

const asStored = (value: KeyValue): KeyValue => combine([value], Math.fround);

function blend({ from, to }: Segment, timeMs: number, dialect: CameraDialect): KeyValue {
  const span = keyTimeMs(to) - keyTimeMs(from);
  const u = span > 0 ? Math.min(1, Math.max(0, (timeMs - keyTimeMs(from)) / span)) : 0;
  if (dialect === 'lines' && distance(asStored(from.outControl), asStored(from.value)) === 0) {
    return combine([from.value, to.value], (a, b) => a + (b - a) * u);
  }
  const v = 1 - u;
  return combine(
    [from.value, from.outControl, to.inControl, to.value],
    (a, b, c, d) => v ** 3 * a + 3 * u * v ** 2 * b + 3 * u ** 2 * v * c + u ** 3 * d,
  );
}

/** The segment that plays at `timeMs`, or undefined once the track has run out. */
function segmentAt(segments: Segment[], timeMs: number, dialect: CameraDialect): Segment | undefined {
  const origin = segments[0] ? keyTimeMs(segments[0].from) : 0;
  let index = segments.findIndex(({ to }) => keyTimeMs(to) - origin > timeMs);
  if (dialect === 'stream') while (segments[index]?.isCut) index++;
  else if (segments[index]?.isCut) index++;
  return segments[index];
}

/** Gives the pose at any time as the game computes it, before the offset; null when a track is empty. */
export function poseSampler(keys: CameraKeys, dialect: CameraDialect): (timeMs: number) => CameraPose | null {
  if (TRACK_NAMES.some((track) => keys[track].length === 0)) return () => null;
  const segments = mapTracks((track) => segmentsOf(keys[track], dialect));
  const durationMs = cameraDurationMs(keys) ?? 0;

  return (timeMs) =>
    mapTracks((track) => {
      const segment = timeMs < durationMs ? segmentAt(segments[track], timeMs, dialect) : undefined;
      return segment ? blend(segment, timeMs, dialect) : keys[track].at(-1)?.value;
    }) as CameraPose;
}
