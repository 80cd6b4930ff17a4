import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { tagAt, uint16At, uint32At } from '../binary/bytes.js';
import { readName } from '../binary/names.js';
import type { Cipher } from './cipher.js';
import { type ByteSource, entryAt, type ImgEntry, readDirectoryBytes } from './entry.js';
import { CLASSIC, type ImgVersion, refuseTooManyEntries, SECTOR, V3 } from './layout.js';
import { readV3Entries } from './read-v3.js';

export type { ByteSource, ImgEntry, ImgVersion };

export interface ImgDirectory {
  version: ImgVersion;
  /** In directory order. Of two with one name, the game takes the first. */
  entries: ImgEntry[];
}

/** Version 1 has no header, so only its `.dir` file gives it away. */
export function imgKind(bytes: Uint8Array): 'v2' | 'v3' | 'v3-encrypted' | null {
  if (tagAt(bytes, 0) === CLASSIC.magic) return 'v2';
  if (bytes.length >= 4 && uint32At(bytes, 0) === V3.magic) return 'v3';
  if (bytes.length < V3.headerSize) return null;
  // The cipher covers whole blocks, which leaves the last four bytes of the header readable.
  const endsLikeV3 = uint16At(bytes, 16) === V3.recordSize && uint16At(bytes, 18) === V3.marker;
  return endsLikeV3 ? 'v3-encrypted' : null;
}

/** Reads the directory of a version 2 or 3 archive, and none of its data. A plain archive ignores `cipher`. */
export function readImgDirectory(source: ByteSource, cipher?: Cipher): ImgDirectory {
  refuseOversize(source.size, LIMITS.archiveBytes, 'an archive');
  const head = source.read(0, Math.min(source.size, V3.headerSize));
  if (tagAt(head, 0) === 'VERF') {
    const message = "It is in fastman92's archive format, which cannot be read. Convert it to IMG version 2.";
    throw new InputError('NOT_AN_ARCHIVE', message);
  }
  switch (imgKind(head)) {
    case 'v2':
      return { version: 2, entries: readV2Entries(source) };
    case 'v3':
      return { version: 3, entries: readV3Entries(source) };
    case 'v3-encrypted':
      if (cipher) return { version: 3, entries: readV3Entries(source, cipher) };
      throw new InputError(
        'ARCHIVE_ENCRYPTED',
        'This is an encrypted GTA IV archive (IMG version 3). It needs the key from your copy of the game, unless you extract the .cut files with OpenIV and import those.',
      );
    case null:
      throw new InputError(
        'NOT_AN_ARCHIVE',
        'It has no IMG header. A GTA III or Vice City archive has none, and needs its .dir file beside it.',
      );
  }
}

/** Judges a whole `.dir` file, or its first records: most must look like a file's place and name. */
export function looksLikeDir(bytes: Uint8Array): boolean {
  if (bytes.length % CLASSIC.recordSize !== 0 || imgKind(bytes)) return false;
  const sample = usedRecords(bytes.subarray(0, 64 * CLASSIC.recordSize));
  return sample.filter(isPlausibleV1Record).length > sample.length / 2;
}

/** Reads the `.dir` file of a version 1 archive whose `.img` takes `imgSize` bytes. */
export function readDirFile(dirBytes: Uint8Array, imgSize: number): ImgDirectory {
  refuseOversize(imgSize, LIMITS.archiveBytes, 'an archive');
  refuseTooManyEntries(Math.floor(dirBytes.length / CLASSIC.recordSize));
  if (dirBytes.length % CLASSIC.recordSize !== 0) {
    throw new InputError(
      'IMG_TRUNCATED',
      `The .dir file ends at byte ${dirBytes.length}, in the middle of a ${CLASSIC.recordSize}-byte entry.`,
    );
  }
  const entries = usedRecords(dirBytes).map((record) => classicEntry(record, uint32At(record, 4), imgSize));
  return { version: 1, entries };
}

function readV2Entries(source: ByteSource): ImgEntry[] {
  const count = uint32At(readDirectoryBytes(source, 0, CLASSIC.headerSize), 4);
  refuseTooManyEntries(count);
  const table = readDirectoryBytes(source, CLASSIC.headerSize, count * CLASSIC.recordSize);
  return usedRecords(table).map((record) => classicEntry(record, uint16At(record, 4), source.size));
}

/** A record of nothing but zeros is padding. */
function usedRecords(table: Uint8Array): Uint8Array[] {
  return Array.from({ length: table.length / CLASSIC.recordSize }, (_, index) =>
    table.subarray(index * CLASSIC.recordSize, (index + 1) * CLASSIC.recordSize),
  ).filter((record) => record.some((byte) => byte !== 0));
}

function classicEntry(record: Uint8Array, sectors: number, archiveSize: number): ImgEntry {
  const name = readName(record, CLASSIC.nameOffset, CLASSIC.nameWidth);
  return entryAt(name, uint32At(record, 0) * SECTOR, sectors * SECTOR, archiveSize);
}

function isPlausibleV1Record(record: Uint8Array): boolean {
  const { name, truncated } = classicEntry(record, uint32At(record, 4), LIMITS.archiveBytes);
  return !truncated && /^[ -~]+\.\w+$/.test(name);
}
