import { concatUint8Arrays } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { chunk, uint32, zeroPadded } from '../binary/bytes.js';
import { nameField, refuseUnstorableName } from '../binary/names.js';
import { NUMBERED_KEY_TYPES } from './key-layout.js';
import { IFP_LIMITS, type IfpFormat, type IfpKey } from './package.js';
import { NAME_WIDTH } from './read-anp3.js';
import { ANIM } from './read-anpk.js';
import { writeKeys } from './write-keys.js';

export interface IfpDraft {
  /** ANPK and ANP2 are written with float keys, ANP3 with 16-bit keys. */
  format: IfpFormat;
  name: string;
  animations: IfpAnimationDraft[];
}

export interface IfpAnimationDraft {
  name: string;
  tracks: IfpTrackDraft[];
}

export interface IfpTrackDraft {
  bone: string;
  boneId: number | null;
  keys: IfpKey[];
}

const INT16_KEYS_FLAG = 1;

export function writeIfp({ format, name, animations }: IfpDraft): Uint8Array {
  refuseUnstorableName(name, IFP_LIMITS.packageName, 'package name');
  for (const animation of animations) {
    refuseUnstorableName(animation.name, IFP_LIMITS.animationName, 'animation name');
    for (const { bone } of animation.tracks) refuseUnstorableName(bone, NAME_WIDTH - 1, 'bone name');
  }
  const parts =
    format === 'ANPK'
      ? [anpkInfo(animations.length, name), ...animations.map(anpkAnimation)]
      : [
          nameField(name, NAME_WIDTH),
          uint32(animations.length),
          ...animations.map((animation) => anp3Animation(format, animation)),
        ];
  return chunk(format, concatUint8Arrays(parts));
}

/** The package's INFO chunk. Like NAME's, its size counts the NUL but not the padding. */
export function anpkInfo(animationCount: number, name: string): Uint8Array {
  return zeroPadded(
    chunk('INFO', concatUint8Arrays([uint32(animationCount), nameField(name, name.length + 1)])),
    4,
  );
}

export function anpkName(name: string): Uint8Array {
  return zeroPadded(chunk('NAME', nameField(name, name.length + 1)), 4);
}

function anpkAnimation({ name, tracks }: IfpAnimationDraft): Uint8Array {
  const info = chunk('INFO', concatUint8Arrays([uint32(tracks.length), uint32(0)]));
  return concatUint8Arrays([
    anpkName(name),
    chunk('DGAN', concatUint8Arrays([info, ...tracks.map(anpkTrack)])),
  ]);
}

function anpkTrack(track: IfpTrackDraft): Uint8Array {
  const { bone, keys } = track;
  const { keyType, bytes } = writeKeys('ANPK', bone, keys);
  const counts = [keys.length, 0, Math.max(0, keys.length - 1)].map(uint32);
  const header = chunk(
    'ANIM',
    concatUint8Arrays([nameField(bone, ANIM.nameWidth), ...counts, boneIdField(track)]),
  );
  return chunk('CPAN', keys.length === 0 ? header : concatUint8Arrays([header, chunk(keyType, bytes)]));
}

function anp3Animation(format: 'ANP2' | 'ANP3', { name, tracks }: IfpAnimationDraft): Uint8Array {
  let keyBytes = 0;
  const trackParts = tracks.flatMap((track) => {
    const { keyType, bytes } = writeKeys(format, track.bone, track.keys);
    keyBytes += bytes.length;
    const typeNumber = NUMBERED_KEY_TYPES.indexOf(keyType) + 1;
    return [
      nameField(track.bone, NAME_WIDTH),
      uint32(typeNumber),
      uint32(track.keys.length),
      boneIdField(track),
      bytes,
    ];
  });
  const words = format === 'ANP3' ? [tracks.length, keyBytes, INT16_KEYS_FLAG] : [tracks.length];
  return concatUint8Arrays([nameField(name, NAME_WIDTH), ...words.map(uint32), ...trackParts]);
}

function boneIdField({ bone, boneId }: IfpTrackDraft): Uint8Array {
  const id = boneId ?? -1;
  if (id !== (id | 0)) {
    throw new InputError(
      'INVALID_BONE_ID',
      `The bone id of "${bone}" is ${id}, which is not a 32-bit whole number.`,
    );
  }
  return uint32(id >>> 0);
}
