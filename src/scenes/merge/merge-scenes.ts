import { areUint8ArraysEqual } from 'uint8array-extras';
import { codesIn, linesBetween, sameCodes } from '../../formats/gxt/differences.js';
import type { Gxt } from '../../formats/gxt/document.js';
import type { TextLine } from '../../formats/gxt/edit.js';
import { decodeString } from '../../formats/gxt/text.js';
import { isTextFile, roleOf, sameContent, type SceneFile, withoutPadding } from '../scene-file.js';
import { openScene, type Scene } from '../scene.js';
import { mergeScriptChanges } from '../script-lines/merge.js';
import { mergeCuts } from './cut/merge-cut.js';
import { describeFile } from './describe-file.js';
import { mergeCameras } from './merge-camera.js';
import { mergeIfps } from './merge-ifp.js';
import {
  eitherChange,
  mapThree,
  type Merger,
  onlyChange,
  shownWords,
  type Three,
  type Versions,
  whole,
} from './three-way.js';

type SameFile = (x: SceneFile, y: SceneFile) => boolean;

const sameBytes: SameFile = (x, y) => x.bytes === y.bytes || areUint8ArraysEqual(x.bytes, y.bytes);
const sameButForPadding: SameFile = (x, y) =>
  isTextFile(x) ? sameBytes(withoutPadding(x), withoutPadding(y)) : sameContent(x, y);

const isOneSided = (sides: Versions<SceneFile>): boolean =>
  onlyChange(sides, (x, y) => (x && y ? sameBytes(x, y) : x === y)) !== undefined;

/** Null where a file can only be taken whole. */
function mergeWithin(merger: Merger, scenes: Three<Scene>, files: Three<SceneFile>): Uint8Array | null {
  const role = roleOf(files.a);
  const cameras = role === 'dat' && whole(mapThree(scenes, ({ camera }) => camera));
  const ifps = role === 'ifp' && whole(mapThree(scenes, ({ ifp }) => ifp));
  if (cameras) return mergeCameras(merger, cameras);
  if (ifps) return mergeIfps(merger, files, ifps);
  return role === 'cut' ? mergeCuts(merger, scenes) : null;
}

function mergeFile(merger: Merger, scenes: Three<Scene>, slot: string): SceneFile | undefined {
  const sides: Versions<SceneFile> = mapThree(scenes, ({ files }) =>
    files.find((file) => file.slot === slot),
  );
  const all = whole(sides);
  if (roleOf({ slot }) === 'lines' && !isOneSided(sides)) return mergeScriptChanges(merger, scenes, slot);
  if (!all) return merger.settle(slot, sides, describeFile, sameContent);
  const clear = onlyChange(all, sameBytes) ?? onlyChange(all, sameButForPadding);
  const bytes =
    clear?.value.bytes ??
    mergeWithin(merger, scenes, all) ??
    (merger.settle(slot, all, describeFile, sameContent) as SceneFile).bytes;
  return { ...all.a, name: eitherChange(mapThree(all, ({ name }) => name)), bytes };
}

const allFiles =
  (same: SameFile) =>
  (x: Scene, y: Scene): boolean =>
    x.files.length === y.files.length &&
    x.files.every((file) => y.files.some((other) => other.slot === file.slot && same(file, other)));

/**
 * Holds every change that either side made to the base, or names a conflict. A file that one side alone changed is
 * that side's, byte for byte. A scene with no files is one that the side lacks.
 *
 * To take an edit back, give the scene after it as the base, today's as A, and the scene before it as B.
 */
export function mergeScenes(merger: Merger, scenes: Three<Scene>): Scene {
  const clear = onlyChange(
    scenes,
    allFiles((x, y) => x.name === y.name && sameBytes(x, y)),
  );
  if (clear) return clear.value;
  if (scenes.a.files.length === 0 || scenes.b.files.length === 0) {
    const shown = (): Three<string | null> =>
      mapThree(scenes, ({ files }) => files.map(describeFile).join('; ') || null);
    return onlyChange(scenes, allFiles(sameContent))?.value ?? scenes[merger.conflict('the scene', shown())];
  }
  const slots = new Set([scenes.a, scenes.b].flatMap(({ files }) => files.map(({ slot }) => slot)));
  const files = [...slots].flatMap((slot) => mergeFile(merger, scenes, slot) ?? []);
  return openScene(scenes.a.name, scenes.a.game, files);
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
    return (
      sameCodes(codes.base, codes.a) ||
      merger.conflict(`${line.key} in ${line.table}`, shownWords(shown())) === 'b'
    );
  });
}
