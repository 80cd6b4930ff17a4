// San Andreas keeps its tracks end to end in packs. StrmPaks.dat names the packs, and TrakLkup.dat places each track.
import { concatUint8Arrays } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { tagAt, uint32, uint32At } from '../binary/bytes.js';
import { nameField, readName } from '../binary/names.js';
import type { ByteSource } from '../img/directory.js';
import { readOgg } from './ogg.js';
import { readSound } from './read.js';
import { badSound } from './sound.js';

export interface TrackPlace {
  /** Its number in the list of packs. */
  pack: number;
  /** Of the header that stands before the Ogg. */
  offset: number;
  size: number;
}

/** The bytes of the two index files. */
export interface PackIndex {
  packs: Uint8Array;
  tracks: Uint8Array;
}

export const PACK_NAME_WIDTH = 16;
const PLACE_SIZE = 12;
const MOST_PACKS = 256;
const TRACK_HEADER = 8068;
const BEATS_SIZE = 8000;
// prettier-ignore
const KEY = [0xea, 0x3a, 0xc4, 0xa1, 0x9a, 0xa8, 0x14, 0xf3, 0x48, 0xb0, 0xd7, 0x23, 0x9d, 0xe8, 0xff, 0xf1];

/** Hides and reveals alike. The key follows the position in the pack, and does not start again at a track. */
function obfuscated(bytes: Uint8Array, position: number): Uint8Array {
  const result = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at++)
    result[at] = (bytes[at] as number) ^ (KEY[(position + at) % 16] as number);
  return result;
}

function recordsOf<T>(bytes: Uint8Array, size: number, read: (at: number) => T): T[] {
  if (bytes.length === 0 || bytes.length % size !== 0)
    throw badSound(`It is damaged: it takes ${bytes.length} bytes, and each of its records takes ${size}.`);
  return Array.from({ length: bytes.length / size }, (_, index) => read(index * size));
}

export function readPackNames(bytes: Uint8Array): string[] {
  return recordsOf(bytes, PACK_NAME_WIDTH, (at) => readName(bytes, at, PACK_NAME_WIDTH));
}

export function readTrackPlaces(bytes: Uint8Array): TrackPlace[] {
  return recordsOf(bytes, PLACE_SIZE, (at) => ({
    pack: bytes[at] ?? 0,
    offset: uint32At(bytes, at + 4),
    size: uint32At(bytes, at + 8),
  }));
}

/** Reads that track's bytes alone. A repacked game often keeps an index that no longer fits. */
export function readPackedTrack(pack: ByteSource, { offset, size }: TrackPlace): Uint8Array {
  const start = offset + TRACK_HEADER;
  const read = (length: number): Uint8Array =>
    obfuscated(pack.read(start, Math.min(length, pack.size - start)), start);
  if (start >= pack.size || size > LIMITS.soundBytes || tagAt(read(Math.min(size, 4)), 0) !== 'OggS')
    throw badSound(
      start + size > pack.size
        ? 'TrakLkup.dat places the track past the end of this pack.'
        : 'This pack has no sound where TrakLkup.dat places the track.',
    );
  const bytes = read(size);
  const { damage, size: end } = readOgg(bytes);
  return damage ? bytes : bytes.subarray(0, end);
}

/** The game waits without end for a track that it cannot decode. */
export function refuseUnplayableOgg(ogg: Uint8Array): void {
  const { format, channels, damage } = readSound(ogg);
  if (format !== 'ogg') throw badSound('It is not an Ogg Vorbis file, which San Andreas needs.');
  if (channels > 2) throw badSound(`It has ${channels} channels, and San Andreas plays one or two.`);
  if (damage) throw badSound(`${damage} The game could hang on it.`);
}

function headerOf(ogg: Uint8Array): Uint8Array {
  const header = new Uint8Array(TRACK_HEADER).fill(0xcd);
  // No beats for the dancing games: each pair is -1 and 0.
  for (let at = 0; at < BEATS_SIZE; at += 8) header.fill(0xff, at, at + 4).fill(0, at + 4, at + 8);
  header.set([...uint32(ogg.length), ...uint32(48_000)], BEATS_SIZE);
  header.set([1, 0], TRACK_HEADER - 4);
  return header;
}

/** A new pack with these Oggs, by record, and the index that leads to it. Every other record stays as it is. */
export function buildPack(
  index: PackIndex,
  name: string,
  oggs: ReadonlyMap<number, Uint8Array>,
): PackIndex & { pack: Uint8Array } {
  const number = readPackNames(index.packs).length;
  if (number >= MOST_PACKS)
    throw new InputError('TOO_LARGE', `StrmPaks.dat names ${number} packs, and has no room for another.`);
  const tracks = new Uint8Array(index.tracks);
  const pieces: Uint8Array[] = [];
  let offset = 0;
  for (const [record, ogg] of [...oggs].sort(([a], [b]) => a - b)) {
    if (record >= tracks.length / PLACE_SIZE)
      throw badSound(`TrakLkup.dat has no record for track ${record}.`);
    refuseUnplayableOgg(ogg);
    tracks[record * PLACE_SIZE] = number;
    tracks.set([...uint32(offset), ...uint32(ogg.length)], record * PLACE_SIZE + 4);
    pieces.push(headerOf(ogg), ogg);
    offset += TRACK_HEADER + ogg.length;
  }
  const packs = concatUint8Arrays([index.packs, nameField(name, PACK_NAME_WIDTH)]);
  return { packs, tracks, pack: obfuscated(concatUint8Arrays(pieces), 0) };
}
