// The public face of the formats: `cutscene-catalog/formats`. It loads no database.
export type { Diagnostic, Severity } from '../core/diagnostic.js';
export type { Game } from '../core/game.js';
export { InputError } from '../core/input-error.js';
export { detectFormat, type Format } from './detect.js';

export { printTextFile, type TextFile } from './text/text-file.js';
export { applyPatches, type LinePatch } from './text/patch.js';
export type { Vec3 } from './records/fields.js';
export type { RecordKind, Row } from './records/record-kind.js';
export { insertRow, setRows, updateRow } from './records/row-patches.js';
export { rowsOf, valuesOf, type Scope } from './records/scope.js';

export { readClassicCut, type ClassicCut } from './classic-cut/read.js';
export { CLASSIC } from './classic-cut/records.js';
export type { Gta4Cut, Part, Section } from './gta4-cut/document.js';
export { readGta4Cut } from './gta4-cut/read.js';
export { GTA4 } from './gta4-cut/records.js';
export type { CameraDocument, CameraKey, CameraKeys } from './camera/document.js';
export { readCamera } from './camera/read.js';
export { rewriteCamera, writeCamera } from './camera/write.js';
export { readSceneList, type SceneList } from './scene-list/read.js';

export type { IfpKey, IfpPackage } from './ifp/package.js';
export { readIfp } from './ifp/read.js';
export { readIfpKeys } from './ifp/keys.js';
export { writeIfp } from './ifp/write.js';
export { readAnm } from './anm/read.js';

export type { Gxt } from './gxt/document.js';
export { readGxt } from './gxt/read.js';
export { findString } from './gxt/look-up.js';
export { decodeString } from './gxt/text.js';
export { setString } from './gxt/edit.js';
export { writeGxt } from './gxt/write.js';

export { readDirFile, readImgDirectory, type ByteSource, type ImgDirectory } from './img/directory.js';
export { layOutImg } from './img/write.js';

export type { XDocument } from './x/document.js';
export { readX } from './x/read.js';
export { readClipList } from './clip-list/read.js';
