import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';

export type ImgVersion = 1 | 2 | 3;

export const SECTOR = 2048;

/** Versions 1 and 2: u32 first sector, the size in sectors (u32; u16 twice in version 2), name[24]. */
export const CLASSIC = {
  magic: 'VER2',
  headerSize: 8,
  recordSize: 32,
  nameOffset: 8,
  nameWidth: 24,
} as const;

/**
 * Header: u32 magic, u32 version, u32 entry count, u32 table size, u16 record size, u16 marker.
 * Record: u32 size or resource flags, u32 resource type, u32 first sector, u16 sectors, u16 padding and flags.
 * The names follow the records, each ended by a NUL.
 */
export const V3 = {
  magic: 0xa94e2a52,
  headerSize: 20,
  recordSize: 16,
  marker: 0xe9,
  resourceBits: 0xc0000000,
  paddingBits: 0x7ff,
  /** The format sets no limit. This one bounds the table that a header can make us read. */
  maxNameLength: 255,
} as const;

export function refuseTooManyEntries(count: number): void {
  if (count <= LIMITS.archiveEntries) return;
  throw new InputError(
    'TOO_MANY_ENTRIES',
    `The archive has ${count.toLocaleString('en')} entries; the limit is ${LIMITS.archiveEntries.toLocaleString('en')}.`,
  );
}
