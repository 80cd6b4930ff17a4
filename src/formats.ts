// The public face of the formats: `cutscene-catalog/formats`. It loads no database.
// The formats themselves know only Uint8Array. Here they get Node's codecs.
import * as img from './formats/img/directory.js';
import type { XDocument } from './formats/x/document.js';
import * as x from './formats/x/read.js';
import { cipherFor, zlib } from './kinds/codecs.js';

export type { Diagnostic, Severity } from './core/diagnostic.js';
export type { Game } from './core/game.js';
export { InputError } from './core/input-error.js';
export { detectFormat, type Format } from './formats/detect.js';

export { printTextFile, type TextFile } from './formats/text/text-file.js';
export { applyPatches, type LinePatch } from './formats/text/patch.js';
export type { Vec3 } from './formats/records/fields.js';
export type { RecordKind, Row } from './formats/records/record-kind.js';
export { insertRow, setRows, updateRow } from './formats/records/row-patches.js';
export { rowsOf, valuesOf, type Scope } from './formats/records/scope.js';

export { readClassicCut, type ClassicCut } from './formats/classic-cut/read.js';
export { CLASSIC } from './formats/classic-cut/records.js';
export type { Gta4Cut, Part, Section } from './formats/gta4-cut/document.js';
export { readGta4Cut } from './formats/gta4-cut/read.js';
export { GTA4 } from './formats/gta4-cut/records.js';
export type { CameraDocument, CameraKey, CameraKeys } from './formats/camera/document.js';
export { readCamera } from './formats/camera/read.js';
export { rewriteCamera, writeCamera } from './formats/camera/write.js';
export { readSceneList, type SceneList } from './formats/scene-list/read.js';

export type { IfpKey, IfpPackage } from './formats/ifp/package.js';
export { readIfp } from './formats/ifp/read.js';
export { readIfpKeys } from './formats/ifp/keys.js';
export { writeIfp } from './formats/ifp/write.js';
export { readAnm } from './formats/anm/read.js';

export type { Gxt } from './formats/gxt/document.js';
export { readGxt } from './formats/gxt/read.js';
export { setString } from './formats/gxt/edit.js';
export { writeGxt } from './formats/gxt/write.js';
export { findString } from './formats/gxt/look-up.js';
export { decodeString } from './formats/gxt/text.js';

export { readDirFile, type ByteSource, type ImgDirectory } from './formats/img/directory.js';
export { layOutImg } from './formats/img/write.js';

export type { XDocument };
export { readClipList, type ClipList } from './formats/clip-list/read.js';

/** Reads the directory of a version 2 or 3 archive, and none of its data. A plain archive ignores `key`. */
export function readImgDirectory(source: img.ByteSource, key?: Uint8Array): img.ImgDirectory {
  return img.readImgDirectory(source, cipherFor(key));
}

/** Reads the frames and animation of a DirectX .x file in any of its four encodings. */
export function readX(bytes: Uint8Array): XDocument {
  return x.readX(bytes, zlib);
}
