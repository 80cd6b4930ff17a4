import { concatUint8Arrays } from 'uint8array-extras';
import { chunk, uint32, uint32At } from '../binary/bytes.js';
import { nameField } from '../binary/names.js';
import { readIfpKeys } from './keys.js';
import type { IfpFormat, IfpPackage } from './package.js';
import { NAME_WIDTH } from './read-anp3.js';
import { readIfp } from './read.js';
import { anpkInfo, writeIfp } from './write.js';

/** One animation as a file stores it, ready to go into any package of its format. */
export interface PackedAnimation {
  name: string;
  format: IfpFormat;
  bytes: Uint8Array;
}

export function packedAnimationsOf(
  bytes: Uint8Array,
  { format, animations, end }: IfpPackage = readIfp(bytes),
): PackedAnimation[] {
  return animations.map(({ name, offset }, index) => ({
    name,
    format,
    bytes: bytes.subarray(offset, animations[index + 1]?.offset ?? end),
  }));
}

/** What stays the same when an animation is renamed. In ANPK the name is a chunk, padded to four bytes. */
export function withoutName({ format, bytes }: PackedAnimation): Uint8Array {
  return bytes.subarray(format === 'ANPK' ? 8 + 4 * Math.ceil(uint32At(bytes, 4) / 4) : NAME_WIDTH);
}

/** An animation of another format has its keys written anew. Any other keeps its bytes. */
export function packIfp(format: IfpFormat, name: string, animations: readonly PackedAnimation[]): Uint8Array {
  const header =
    format === 'ANPK'
      ? [anpkInfo(animations.length, name)]
      : [nameField(name, NAME_WIDTH), uint32(animations.length)];
  return chunk(
    format,
    concatUint8Arrays([...header, ...animations.map((animation) => inFormat(format, animation))]),
  );
}

function inFormat(format: IfpFormat, animation: PackedAnimation): Uint8Array {
  if (animation.format === format) return animation.bytes;
  const alone = packIfp(animation.format, 'alone', [animation]);
  const drafts = readIfp(alone).animations.map(({ name, tracks }) => ({
    name,
    tracks: tracks.map((track) => ({ ...track, keys: readIfpKeys(alone, track, 0, track.keyCount) })),
  }));
  return (packedAnimationsOf(writeIfp({ format, name: 'alone', animations: drafts }))[0] as PackedAnimation)
    .bytes;
}
