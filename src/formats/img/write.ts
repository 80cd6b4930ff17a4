import { concatUint8Arrays } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { latin1Bytes, roundUp, uint32, viewOf, zeroPadded } from '../binary/bytes.js';
import { nameField, refuseUnstorableName } from '../binary/names.js';
import { CLASSIC, type ImgVersion, refuseTooManyEntries, SECTOR, V3 } from './layout.js';

export { SECTOR };

export interface ImgPlannedEntry {
  name: string;
  /** In bytes. Count the NUL that must follow a text. */
  size: number;
}

/** The archive is `header`, then each entry in order, filled up with zeros to its padded size. */
export interface ImgLayout {
  /** Padded to a sector; empty in version 1. */
  header: Uint8Array;
  /** The `.dir` file of version 1. */
  dir: Uint8Array | null;
  paddedSizes: number[];
  totalSize: number;
}

interface PlacedEntry extends ImgPlannedEntry {
  firstSector: number;
  sectors: number;
}

const MAX_SECTORS = { 1: 0xffffffff, 2: 0xffff, 3: 0xffff };

/** Plans an archive from names and sizes alone, so that its data can be streamed. Version 3 is left plain. */
export function layOutImg(version: ImgVersion, entries: ImgPlannedEntry[]): ImgLayout {
  refuseTooManyEntries(entries.length);
  for (const entry of entries) refuseUnstorableEntry(version, entry);

  let totalSize = roundUp(headerSize(version, entries), SECTOR);
  const placed = entries.map(({ name, size }): PlacedEntry => {
    const entry = { name, size, firstSector: totalSize / SECTOR, sectors: Math.ceil(size / SECTOR) };
    totalSize += entry.sectors * SECTOR;
    return entry;
  });
  refuseOversize(totalSize, LIMITS.archiveBytes, 'an archive');

  return {
    header: zeroPadded(headerOf(version, placed), SECTOR),
    dir: version === 1 ? concatUint8Arrays(placed.map(classicRecord)) : null,
    paddedSizes: placed.map(({ sectors }) => sectors * SECTOR),
    totalSize,
  };
}

function refuseUnstorableEntry(version: ImgVersion, { name, size }: ImgPlannedEntry): void {
  refuseUnstorableName(name, version === 3 ? V3.maxNameLength : CLASSIC.nameWidth - 1, 'entry name');
  const largest = MAX_SECTORS[version] * SECTOR;
  if (Number.isInteger(size) && size >= 0 && size <= largest) return;
  throw new InputError(
    'ENTRY_TOO_LARGE',
    `The entry "${name}" takes ${size} bytes; one in IMG version ${version} takes 0 to ${largest}.`,
  );
}

function headerSize(version: ImgVersion, entries: ImgPlannedEntry[]): number {
  if (version === 1) return 0;
  if (version === 2) return CLASSIC.headerSize + entries.length * CLASSIC.recordSize;
  return entries.reduce<number>((sum, { name }) => sum + V3.recordSize + name.length + 1, V3.headerSize);
}

function headerOf(version: ImgVersion, entries: PlacedEntry[]): Uint8Array {
  if (version === 1) return new Uint8Array(0);
  if (version === 3) return v3Header(entries);
  return concatUint8Arrays([
    latin1Bytes(CLASSIC.magic),
    uint32(entries.length),
    ...entries.map(classicRecord),
  ]);
}

/** Version 2's u16 size and the zero after it are the same bytes as version 1's u32 size. */
function classicRecord({ name, firstSector, sectors }: PlacedEntry): Uint8Array {
  return concatUint8Arrays([uint32(firstSector), uint32(sectors), nameField(name, CLASSIC.nameWidth)]);
}

function v3Header(entries: PlacedEntry[]): Uint8Array {
  const names = latin1Bytes(entries.map(({ name }) => `${name}\0`).join(''));
  const fixed = new Uint8Array(V3.headerSize + entries.length * V3.recordSize);
  const view = viewOf(fixed);
  view.setUint32(0, V3.magic, true);
  view.setUint32(4, 3, true);
  view.setUint32(8, entries.length, true);
  view.setUint32(12, entries.length * V3.recordSize + names.length, true);
  view.setUint16(16, V3.recordSize, true);
  view.setUint16(18, V3.marker, true);
  entries.forEach(({ size, firstSector, sectors }, index) => {
    const record = V3.headerSize + index * V3.recordSize;
    view.setUint32(record, size, true);
    view.setUint32(record + 8, firstSector, true);
    view.setUint16(record + 12, sectors, true);
  });
  return concatUint8Arrays([fixed, names]);
}
