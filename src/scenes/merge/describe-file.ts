import crc32 from 'crc-32';
import { count } from '../../core/wording.js';

/** How a conflict shows what cannot be shown as text. */
export function describeFile({ name, bytes }: { name: string; bytes: Uint8Array }): string {
  return `${name}, ${count(bytes.length, 'byte')}, checksum ${(crc32.buf(bytes) >>> 0).toString(16)}`;
}
