import crc32 from 'crc-32';
import { areUint8ArraysEqual } from 'uint8array-extras';
import { count, shortened } from '../../core/wording.js';
import {
  type CameraDocument,
  type CameraKeys,
  mapTracks,
  TRACK_NAMES,
} from '../../formats/camera/document.js';
import { rewriteCamera } from '../../formats/camera/write.js';
import { codesIn, linesBetween, sameCodes } from '../../formats/gxt/differences.js';
import type { Gxt } from '../../formats/gxt/document.js';
import type { TextLine } from '../../formats/gxt/edit.js';
import { decodeString } from '../../formats/gxt/text.js';
import type { IfpPackage } from '../../formats/ifp/package.js';
import { type PackedAnimation, packedAnimationsOf, packIfp } from '../../formats/ifp/splice.js';
import { shotsOf } from '../camera/shots.js';
import { cutIndexAt } from '../camera/split-track.js';
import { keyTimeMs } from '../camera/timing.js';
import { changedFiles } from '../compare/compare-scenes.js';
import { valueText } from '../compare/row-text.js';
import { roleOf, sameContent, type SceneFile } from '../scene-file.js';
import { openScene, type Scene } from '../scene.js';
import { mergeCuts } from './merge-cut.js';
import type { Merger } from './three-way.js';
import { mapThree, mergeLists, onlyChange, type Three } from './three-way.js';

const sameBytes = (a: { bytes: Uint8Array }, b: { bytes: Uint8Array }): boolean =>
  areUint8ArraysEqual(a.bytes, b.bytes);

/** Splits all four tracks at the cuts that every side has, and takes each stretch from the side that changed it. */
function mergeCameras(merger: Merger, cameras: Three<CameraDocument>): Uint8Array {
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
  return rewriteCamera(
    cameras.a,
    mapTracks((track) => merged.flatMap((keys) => keys?.[track] ?? [])),
  );
}

function mergeIfps(merger: Merger, files: Three<SceneFile>, ifps: Three<IfpPackage>): Uint8Array {
  const packed = mapThree(files, ({ bytes }, side) => packedAnimationsOf(bytes, ifps[side]));
  const name = (animation: PackedAnimation): string => animation.name.toLowerCase();

  const animations = mergeLists(packed, {
    keys: [name],
    identity: name,
    merge: (sides) =>
      merger.settle(`animation ${(sides.base ?? sides.a ?? sides.b)?.name}`, sides, describeFile, sameBytes),
  });
  const packageName = merger.settle(
    'animation package',
    mapThree(ifps, (ifp) => ifp.name),
    String,
  );
  return packIfp(ifps.a.format, packageName ?? ifps.a.name, animations);
}

function whole<T>({ base, a, b }: Three<T | undefined>): Three<T> | undefined {
  return base && a && b ? { base, a, b } : undefined;
}

/** Null where a file can only be taken whole. */
function mergeWithin(merger: Merger, scenes: Three<Scene>, files: Three<SceneFile>): Uint8Array | null {
  const role = roleOf(files.a);
  const cameras = role === 'dat' && whole(mapThree(scenes, ({ camera }) => camera));
  const ifps = role === 'ifp' && whole(mapThree(scenes, ({ ifp }) => ifp));
  if (cameras) return mergeCameras(merger, cameras);
  if (ifps) return mergeIfps(merger, files, ifps);
  return role === 'cut' ? mergeCuts(merger, scenes) : null;
}

export function describeFile({ name, bytes }: Omit<SceneFile, 'slot'>): string {
  return `${name}, ${count(bytes.length, 'byte')}, checksum ${(crc32.buf(bytes) >>> 0).toString(16)}`;
}

/** Three-way. A scene with no files is one that the side lacks. */
export function mergeScenes(merger: Merger, scenes: Three<Scene>): Scene {
  const { name, game } = scenes.a;
  const same = (x: Scene, y: Scene): boolean =>
    changedFiles(x, y).every(({ before, after }) => before && after && sameContent(before, after));
  const clear = onlyChange(scenes, same);
  if (clear) return clear.value;
  if (scenes.a.files.length === 0 || scenes.b.files.length === 0)
    return scenes[
      merger.conflict(
        'the scene',
        mapThree(scenes, ({ files }) => files.map(describeFile).join('; ') || null),
      )
    ];

  const slots = new Set(
    [scenes.a, scenes.b, scenes.base].flatMap(({ files }) => files.map(({ slot }) => slot)),
  );
  const files = [...slots].flatMap((slot) => {
    const sides = mapThree(scenes, (scene) => scene.files.find((file) => file.slot === slot));
    const all = whole(sides);
    const bytes = all && !onlyChange(all, sameContent) && mergeWithin(merger, scenes, all);
    return (bytes ? { ...all.a, bytes } : merger.settle(slot, sides, describeFile, sameContent)) ?? [];
  });
  return openScene(name, game, files);
}

/** The lines that turn A's text into the merged one. */
export function mergeTexts(
  merger: Merger,
  texts: Three<Gxt>,
  language: string,
  knownKeys: readonly string[],
): TextLine[] {
  return linesBetween(texts.base, texts.b, knownKeys).filter((line) => {
    const codes = mapThree(texts, (gxt) => codesIn(gxt, line));
    if (sameCodes(codes.a, codes.b)) return false;
    const shown = (): Three<string | null> =>
      mapThree(codes, (own, side) => own && decodeString(texts[side], language, own).raw);
    return sameCodes(codes.base, codes.a) || merger.conflict(`${line.key} in ${line.table}`, shown()) === 'b';
  });
}
