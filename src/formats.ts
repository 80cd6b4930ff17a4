// The public face of the formats: `cutscene-catalog/formats`. It loads no database.
// The formats themselves know only Uint8Array. Here they get Node's codecs, and give Buffers.
import * as camera from './formats/camera/write.js';
import type * as gxt from './formats/gxt/document.js';
import * as gxtEdit from './formats/gxt/edit.js';
import * as gxtRead from './formats/gxt/read.js';
import * as gxtWrite from './formats/gxt/write.js';
import * as ifp from './formats/ifp/write.js';
import * as imgRead from './formats/img/directory.js';
import * as imgWrite from './formats/img/write.js';
import * as patch from './formats/text/patch.js';
import * as text from './formats/text/text-file.js';
import type * as x from './formats/x/document.js';
import * as xRead from './formats/x/read.js';
import { asBuffer, cipherFor, zlib } from './kinds/codecs.js';

export type { Diagnostic, Severity } from './core/diagnostic.js';
export type { Game } from './core/game.js';
export { InputError } from './core/input-error.js';
export { detectFormat, type Format } from './formats/detect.js';

export { type TextFile } from './formats/text/text-file.js';
export { type LinePatch } from './formats/text/patch.js';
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
export { readSceneList, type SceneList } from './formats/scene-list/read.js';

export type { IfpKey, IfpPackage } from './formats/ifp/package.js';
export { readIfp } from './formats/ifp/read.js';
export { readIfpKeys } from './formats/ifp/keys.js';
export { readAnm } from './formats/anm/read.js';

export { findString } from './formats/gxt/look-up.js';
export { decodeString } from './formats/gxt/text.js';

export { readDirFile, type ByteSource, type ImgDirectory } from './formats/img/directory.js';

export { readClipList, readClipListWithUnit, type ClipList } from './formats/clip-list/read.js';

type WithBuffers<T, Field extends keyof T> = Omit<T, Field> & Record<Field, Buffer>;

export type XDocument = WithBuffers<x.XDocument, 'header' | 'body'>;
export type Gxt = Omit<gxt.Gxt, 'tables'> & { tables: WithBuffers<gxt.GxtTable, 'keys' | 'strings'>[] };
type ImgLayout = WithBuffers<Omit<imgWrite.ImgLayout, 'dir'>, 'header'> & { dir: Buffer | null };

function givingBuffer<Args extends unknown[]>(
  write: (...args: Args) => Uint8Array,
): (...args: Args) => Buffer {
  return (...args) => asBuffer(write(...args));
}

export const printTextFile = givingBuffer(text.printTextFile);
export const applyPatches = givingBuffer(patch.applyPatches);
export const writeCamera = givingBuffer(camera.writeCamera);
export const rewriteCamera = givingBuffer(camera.rewriteCamera);
export const writeIfp = givingBuffer(ifp.writeIfp);
export const setString = givingBuffer(gxtEdit.setString);
export const writeGxt = givingBuffer(gxtWrite.writeGxt);

export function readGxt(...args: Parameters<typeof gxtRead.readGxt>): Gxt {
  const file = gxtRead.readGxt(...args);
  const tables = file.tables.map((table) => ({
    ...table,
    keys: asBuffer(table.keys),
    strings: asBuffer(table.strings),
  }));
  return { ...file, tables };
}

/** Reads the directory of a version 2 or 3 archive, and none of its data. A plain archive ignores `key`. */
export function readImgDirectory(source: imgRead.ByteSource, key?: Uint8Array): imgRead.ImgDirectory {
  return imgRead.readImgDirectory(source, cipherFor(key));
}

/** Plans an archive from names and sizes alone, so that its data can be streamed. */
export function layOutImg(...args: Parameters<typeof imgWrite.layOutImg>): ImgLayout {
  const { header, dir, ...sizes } = imgWrite.layOutImg(...args);
  return { header: asBuffer(header), dir: dir && asBuffer(dir), ...sizes };
}

/** Reads the frames and animation of a DirectX .x file in any of its four encodings. */
export function readX(bytes: Uint8Array): XDocument {
  const document = xRead.readX(bytes, zlib);
  return { ...document, header: asBuffer(document.header), body: asBuffer(document.body) };
}
