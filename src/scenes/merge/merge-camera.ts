import { shortened } from '../../core/wording.js';
import {
  type CameraDocument,
  type CameraKeys,
  mapTracks,
  TRACK_NAMES,
} from '../../formats/camera/document.js';
import { readCamera } from '../../formats/camera/read.js';
import { rewriteCamera } from '../../formats/camera/write.js';
import { shotsOf } from '../camera/shots.js';
import { cutIndexAt } from '../camera/split-track.js';
import { keyTimeMs } from '../camera/timing.js';
import { valueText } from '../compare/row-text.js';
import { alignLists } from './align.js';
import { mergeSpelling, type PlainLine, plainLinesOf, printMerged } from './lines.js';
import { mapThree, type Merger, type Three } from './three-way.js';

/** Splits all four tracks at the cuts that every side has, and takes each stretch from the side that changed it. */
function mergeKeys(merger: Merger, cameras: Three<CameraDocument>): CameraKeys {
  const starts = mapThree(cameras, ({ keys, dialect }) =>
    shotsOf(keys, dialect).map(({ startMs }) => startMs),
  );
  const cuts = starts.base.filter((time) => time > 0 && starts.a.includes(time) && starts.b.includes(time));
  const stretches = mapThree(cameras, ({ keys, dialect }) => {
    const bounds = mapTracks((track) =>
      cuts.map(
        (time) =>
          cutIndexAt(keys[track], time, dialect) + 1 ||
          keys[track].filter((key) => keyTimeMs(key) <= time).length,
      ),
    );
    return [0, ...cuts].map((_, index) =>
      mapTracks((track) => keys[track].slice(bounds[track][index - 1] ?? 0, bounds[track][index])),
    );
  });
  const show = (keys: CameraKeys): string =>
    TRACK_NAMES.map(
      (track) =>
        `${track} ${shortened(
          keys[track].map(({ seconds, value }) => `${seconds} s: ${valueText(value)}`),
          4,
        ).join(', ')}`,
    ).join('; ');
  const merged = [0, ...cuts].map((startMs, index) =>
    merger.settle(
      `shot at ${startMs} ms`,
      mapThree(stretches, (own) => own[index]),
      show,
      (x, y) => JSON.stringify(x) === JSON.stringify(y),
    ),
  );
  return mapTracks((track) => merged.flatMap((keys) => keys?.[track] ?? []));
}

/** Each line that the game reads has a name by its place. A comment is known by its words. */
function namedLines({ file, blocks }: CameraDocument): (PlainLine & { name: string | undefined })[] {
  const names = new Map(
    Object.entries(blocks).flatMap(([track, { countAt, rows }]) => [
      [countAt, track] as const,
      ...rows.map(({ at }, index) => [at, `${track} ${index}`] as const),
    ]),
  );
  let closers = 0;
  return plainLinesOf(file).map((line, at) => {
    const text = line.text.trim();
    return { ...line, name: names.get(at) ?? (text.startsWith(';') ? `; ${closers++}` : text || undefined) };
  });
}

export function mergeCameras(merger: Merger, cameras: Three<CameraDocument>): Uint8Array {
  const keys = mergeKeys(merger, cameras);
  // With the same keys in all three, only comments and spelling are left to differ.
  const alike = mapThree(cameras, (camera) => readCamera(rewriteCamera(camera, keys), camera.dialect));
  const lines = alignLists(mapThree(alike, namedLines), {
    keys: [({ name }) => name],
    inPlace: ({ name }) => (name ? undefined : 'blank'),
    whoseOrder: () => 'a',
  });
  return printMerged(
    mapThree(alike, ({ file }) => file),
    lines.flatMap((line) => mergeSpelling(line) ?? []),
  );
}
