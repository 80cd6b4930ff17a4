import { InputError } from '../../core/input-error.js';

/** Random access to an archive, which is too large to read whole. */
export interface ByteSource {
  size: number;
  read(offset: number, length: number): Uint8Array;
}

export interface ImgEntry {
  /** As stored. It may hold anything, `../` included, so it is no safe file name. */
  name: string;
  offset: number;
  /** In bytes. Versions 1 and 2 record whole sectors only, so there it includes the padding. */
  size: number;
  /** The entry runs past the end of the archive. */
  truncated: boolean;
}

export function entryAt(name: string, offset: number, size: number, archiveSize: number): ImgEntry {
  return { name, offset, size, truncated: size > 0 && offset + size > archiveSize };
}

export function readDirectoryBytes(source: ByteSource, offset: number, length: number): Uint8Array {
  const bytes = offset + length <= source.size ? source.read(offset, length) : null;
  if (bytes?.length !== length) {
    throw new InputError(
      'IMG_TRUNCATED',
      `The archive ends at byte ${source.size}, but its directory runs to byte ${offset + length}.`,
    );
  }
  return bytes;
}
