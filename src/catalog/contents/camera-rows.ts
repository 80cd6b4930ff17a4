import {
  mapTracks,
  TRACK_NAMES,
  type CameraKeys,
  type KeyValue,
  type TrackName,
} from '../../formats/camera/document.js';
import type { CameraKey as CameraKeyRow } from '../../generated/prisma/client.js';
import { componentsOf } from '../../scenes/camera/values.js';

type Columns = [x: number, y: number | null, z: number | null];

function columnsOf(value: KeyValue): Columns {
  const [x = 0, y = null, z = null] = componentsOf(value);
  return [x, y, z];
}

function valueOf(...[x, y, z]: Columns): KeyValue {
  return y === null || z === null ? x : { x, y, z };
}

export function cameraRows(sceneId: number, keys: CameraKeys): CameraKeyRow[] {
  return TRACK_NAMES.flatMap((track) =>
    keys[track].map(({ seconds, value, inControl, outControl }, index) => {
      const [x, y, z] = columnsOf(value);
      const [inX, inY, inZ] = columnsOf(inControl);
      const [outX, outY, outZ] = columnsOf(outControl);
      return { sceneId, track, index, seconds, x, y, z, inX, inY, inZ, outX, outY, outZ };
    }),
  );
}

export function keysFromRows(rows: readonly CameraKeyRow[]): CameraKeys {
  return mapTracks((track: TrackName) =>
    rows
      .filter((row) => row.track === track)
      .map((row) => ({
        seconds: row.seconds,
        value: valueOf(row.x, row.y, row.z),
        inControl: valueOf(row.inX, row.inY, row.inZ),
        outControl: valueOf(row.outX, row.outY, row.outZ),
      })),
  );
}
