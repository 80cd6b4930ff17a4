import { createDecipheriv } from 'node:crypto';

export const KEY_SIZE = 32;

const BLOCK_SIZE = 16;
const PASSES = 16;

/** GTA IV applies AES-256-ECB sixteen times over, and leaves a last partial block in the clear. */
export function decrypt(bytes: Buffer, key: Uint8Array): Buffer {
  const covered = bytes.length - (bytes.length % BLOCK_SIZE);
  const decipher = createDecipheriv('aes-256-ecb', key, null).setAutoPadding(false);
  let blocks = bytes.subarray(0, covered);
  for (let pass = 0; pass < PASSES; pass++) blocks = decipher.update(blocks);
  return Buffer.concat([blocks, bytes.subarray(covered)]);
}
