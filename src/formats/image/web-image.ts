import { encode, hasPngSignature } from 'fast-png';
import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { tagAt, viewOf } from '../binary/bytes.js';
import { quote } from '../x/names.js';
import { readBmp } from './bmp.js';
import { readDds } from './dds.js';
import { badImage, type Pixels } from './pixels.js';
import { readTga } from './tga.js';

/** In one of the two forms that glTF allows. */
export interface WebImage {
  bytes: Uint8Array;
  mimeType: 'image/png' | 'image/jpeg';
  hasAlpha: boolean;
  width?: number;
}

const PNG_CHUNK_BYTES = 12;
const PNG_ALPHA = 4;

export function pngOf({ width, height, rgba }: Pixels): WebImage {
  const hasAlpha = rgba.some((value, at) => at % 4 === 3 && value < 255);
  return { bytes: encode({ width, height, data: rgba }), mimeType: 'image/png', hasAlpha, width };
}

function keptPng(bytes: Uint8Array): WebImage {
  const view = viewOf(bytes);
  const chunks = new Set<string>();
  for (
    let at = 8;
    at + PNG_CHUNK_BYTES <= bytes.length && !chunks.has('IEND');
    at += PNG_CHUNK_BYTES + view.getUint32(at)
  )
    chunks.add(tagAt(bytes, at + 4));
  if (!['IHDR', 'IDAT', 'IEND'].every((tag) => chunks.has(tag))) throw badImage('It is cut short');
  const hasAlpha = chunks.has('tRNS') || ((bytes[25] ?? 0) & PNG_ALPHA) > 0;
  return { bytes, mimeType: 'image/png', hasAlpha, width: view.getUint32(16) };
}

/** By its content, since old models often misname their textures. PNG and JPEG keep their bytes. */
export function webImageOf(bytes: Uint8Array): WebImage {
  if (hasPngSignature(bytes)) return keptPng(bytes);
  const tag = tagAt(bytes, 0);
  if (tag.startsWith('\xff\xd8\xff')) return { bytes, mimeType: 'image/jpeg', hasAlpha: false };
  return pngOf(tag === 'DDS ' ? readDds(bytes) : tag.startsWith('BM') ? readBmp(bytes) : readTga(bytes));
}

/** A texture that is missing or unreadable costs that texture, with a warning. */
export function webImagesOf(
  names: readonly string[],
  fileOf: (name: string) => Uint8Array | undefined,
): { images: Map<string, WebImage>; diagnostics: Diagnostic[] } {
  const images = new Map<string, WebImage>();
  const converted = new Map<Uint8Array, WebImage>();
  const diagnostics: Diagnostic[] = [];
  const warn = (code: Code, name: string, cause: string): number =>
    diagnostics.push({
      severity: 'WARNING',
      code,
      message: `The texture ${quote(name)} is left out. ${cause}`,
    });
  for (const name of names) {
    try {
      const bytes = fileOf(name);
      if (!bytes) warn('TEXTURE_NOT_FOUND', name, "It must lie in the model's own folder, or below it.");
      else {
        const image = converted.get(bytes) ?? webImageOf(bytes);
        converted.set(bytes, image);
        images.set(name, image);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn('BAD_IMAGE', name, error.message);
    }
  }
  return { images, diagnostics };
}

/** Finds files by the last part of a texture's name, in any letter case. */
export function byFileName(
  files: readonly { name: string; bytes: Uint8Array }[],
): (name: string) => Uint8Array | undefined {
  const fileNameOf = (name: string): string => name.slice(name.search(/[^/\\]*$/)).toLowerCase();
  return (name) =>
    (
      files.find((file) => file.name === name) ??
      files.find((file) => fileNameOf(file.name) === fileNameOf(name))
    )?.bytes;
}
