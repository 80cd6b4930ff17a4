import { areUint8ArraysEqual, stringToUint8Array } from 'uint8array-extras';
import { hasCutHeader } from '../formats/stories/header.js';
import { readTextFile, visibleText } from '../formats/text/text-file.js';

/** What a file is to its scene. `cam` and `anim` have no confirmed layout and are never written. `lines` is our own: the game gets it through its script. */
export const SCENE_ROLES = ['cut', 'dat', 'ifp', 'anm', 'cam', 'anim', 'lines'] as const;

export type SceneRole = (typeof SCENE_ROLES)[number];

export interface NamedFile {
  /** As it was imported. */
  name: string;
  /** The name under which the game looks for it, in lower case. Unique within a scene. */
  slot: string;
}

export interface SceneFile extends NamedFile {
  bytes: Uint8Array;
}

export function roleOf({ slot }: Pick<NamedFile, 'slot'>): string {
  return extname(slot).slice(1);
}

/** Such a file is no entry of an archive. */
export const changesScript = (file: NamedFile): boolean => roleOf(file) === 'lines';

export function isTextFile(file: NamedFile & { bytes?: Uint8Array }): boolean {
  if (roleOf(file) !== 'cut') return ['dat', 'lines'].includes(roleOf(file));
  return !(file.bytes && hasCutHeader(file.bytes));
}

/** "Intro1a.cut" and, as Notepad saves it, "Intro1a.cut.txt" both give "intro1a". */
export function stemOf(fileName: string): string {
  const lower = fileName.toLowerCase().replace(/(\.(cut|dat))\.txt$/, '$1');
  return lower.slice(0, lower.length - extname(lower).length);
}

/** With its dot. A name that only starts with one has none. */
function extname(name: string): string {
  return /(?<=[^/])\.[^./]*$/.exec(name)?.[0] ?? '';
}

export function bySceneRole(a: NamedFile, b: NamedFile): number {
  const rank = (file: NamedFile): number => SCENE_ROLES.findIndex((role) => role === roleOf(file));
  return rank(a) - rank(b) || (a.slot < b.slot ? -1 : 1);
}

/** An IFP or a face animation alone does not make a scene. */
export function definesScene(file: NamedFile): boolean {
  return ['cut', 'dat', 'cam'].includes(roleOf(file));
}

/** A file less its padding, for comparing. */
export function contentOf(file: SceneFile): Uint8Array {
  const { bytes } = file;
  if (isTextFile(file)) return stringToUint8Array(visibleText(bytes));
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
}

/** Whether two files are the same but for the padding that an archive gave one of them. */
export function sameContent(a: SceneFile, b: SceneFile): boolean {
  return areUint8ArraysEqual(contentOf(a), contentOf(b));
}

/** A text without the zeros and stale memory that follow it in an archive. Any other file is left as it is. */
export function withoutPadding(file: SceneFile): SceneFile {
  if (!isTextFile(file)) return file;
  const { tail } = readTextFile(file.bytes);
  return tail.length > 0 ? { ...file, bytes: file.bytes.subarray(0, -tail.length) } : file;
}
