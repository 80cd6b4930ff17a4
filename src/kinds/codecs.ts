// What the formats take as arguments, since a browser lacks it.
import { createDecipheriv } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Cipher } from '../formats/img/cipher.js';
import type { Zlib } from '../formats/x/mszip.js';

export const zlib: Zlib = {
  inflate: (deflated, dictionary, maxOutputLength) =>
    inflateRawSync(deflated, { dictionary, maxOutputLength }),
  deflate: (plain) => deflateRawSync(plain),
};

/** What `readImgDirectory` needs to open a GTA IV archive, if the user gave a key. */
export function cipherFor(key: Uint8Array | undefined): Cipher | undefined {
  return key && { key, decryptAes };
}

function decryptAes(blocks: Uint8Array, key: Uint8Array): Uint8Array {
  return createDecipheriv('aes-256-ecb', key, null).setAutoPadding(false).update(blocks);
}

/** A view of the same memory. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
