import { concatUint8Arrays } from 'uint8array-extras';

export const KEY_SIZE = 32;

const BLOCK_SIZE = 16;
const PASSES = 16;

/** Decrypts whole blocks with AES-256-ECB, with no padding. */
export type DecryptAes = (blocks: Uint8Array, key: Uint8Array) => Uint8Array;

/** What opens an encrypted archive. */
export interface Cipher {
  key: Uint8Array;
  decryptAes: DecryptAes;
}

/** GTA IV applies the cipher sixteen times over, and leaves a last partial block in the clear. */
export function decrypt(bytes: Uint8Array, { key, decryptAes }: Cipher): Uint8Array {
  const covered = bytes.length - (bytes.length % BLOCK_SIZE);
  let blocks = bytes.subarray(0, covered);
  for (let pass = 0; pass < PASSES; pass++) blocks = decryptAes(blocks, key);
  return concatUint8Arrays([blocks, bytes.subarray(covered)]);
}
