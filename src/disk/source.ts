import { closeSync, openSync, readSync } from 'node:fs';
import type { ByteSource, ImgEntry } from '../formats/img/directory.js';
import { stemOf } from '../scenes/scene-file.js';
import type { GameFolder } from './game-folder.js';
import { entryAddress } from './places.js';

/** Bytes that may be worth importing: a file, an upload or an archive's entry. */
export interface Source extends ByteSource {
  /** The bytes may then lie in `spare`, which must have room for them. */
  read(offset: number, length: number, spare?: Buffer): Uint8Array;
  /** For messages. */
  label: string;
  /** Below the imported folder, with forward slashes. */
  path: string;
  /** Named by the user, not found in a folder, so being of no known format is an error. */
  explicit: boolean;
  /** What holds it: files of one place may belong together. */
  place: string;
  /** Set for a loose file. */
  diskPath?: string;
  /** Where it lies, for the catalog to remember. An upload lies nowhere. */
  address?: string;
  /** Set for an archive's entry. */
  archive?: Source;
  /** Set within a mod's folder. */
  isInMod?: boolean;
  /** Set within an installed game. */
  gameFolder?: GameFolder;
  /** The collection of the GTA IV episode whose folder it lies in. */
  episode?: string;
}

/** The last part of a path, safe to show and store whatever an archive called it. */
export function baseNameOf({ path }: Pick<Source, 'path'>): string {
  return path.slice(path.search(/[^/\\:]*$/)).replace(/\p{Cc}/gu, '_');
}

/** Its name in lower case, without the extension. */
export function stemIn(source: Source): string {
  return stemOf(baseNameOf(source));
}

export function readWhole(source: Source): Uint8Array {
  return source.read(0, source.size);
}

export function readFromDisk(path: string, offset: number, length: number, spare?: Buffer): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = spare ?? Buffer.allocUnsafeSlow(length);
    let filled = 0;
    while (filled < length) {
      const count = readSync(descriptor, bytes, filled, length - filled, offset + filled);
      if (count === 0) break;
      filled += count;
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

export function uploadedSource(name: string, bytes: Uint8Array): Source {
  const path = name
    .split(/[/\\]/)
    .filter((part) => !/^(\.{0,2}|\w:)$/.test(part))
    .join('/');
  return {
    label: name,
    path,
    explicit: true,
    place: '',
    size: bytes.length,
    read: (offset, length) => bytes.subarray(offset, offset + length),
  };
}

export function entrySource(archive: Source, { name, offset, size }: ImgEntry): Source {
  return {
    label: `${archive.label}/${name.replace(/\p{Cc}/gu, '_')}`,
    path: name,
    explicit: false,
    place: archive.label,
    archive,
    address: archive.address && entryAddress(archive.address, name),
    size,
    read: (start, length, spare) => archive.read(offset + start, Math.min(length, size - start), spare),
  };
}
