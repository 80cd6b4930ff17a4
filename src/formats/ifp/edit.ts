import { concatUint8Arrays } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { roundUp, uint32, uint32At, viewOf } from '../binary/bytes.js';
import { nameField, refuseUnstorableName } from '../binary/names.js';
import { refuseBadFactor } from '../binary/times.js';
import { KEY_LAYOUTS, keyOffset, keySeconds, storableSeconds, writeKeySeconds } from './key-layout.js';
import { IFP_LIMITS, type IfpPackage, type IfpTrack } from './package.js';
import { NAME_WIDTH } from './read-anp3.js';
import { readIfp } from './read.js';
import { anpkInfo, anpkName } from './write.js';

// Each edit returns a copy that stops at the structural end, states its true size and keeps every other byte.

const CHUNK_HEADER_SIZE = 8;

export function renameIfpPackage(bytes: Uint8Array, name: string): Uint8Array {
  refuseUnstorableName(name, IFP_LIMITS.packageName, 'package name');
  const ifp = readIfp(bytes);
  const field = ifp.format === 'ANPK' ? anpkInfo(ifp.animations.length, name) : nameField(name, NAME_WIDTH);
  return replaceName(bytes, ifp, CHUNK_HEADER_SIZE, field);
}

/** `index` counts from 0, in the order of `IfpPackage.animations`. */
export function renameIfpAnimation(bytes: Uint8Array, index: number, name: string): Uint8Array {
  refuseUnstorableName(name, IFP_LIMITS.animationName, 'animation name');
  const ifp = readIfp(bytes);
  const animation = ifp.animations[index];
  if (!animation) {
    throw new InputError(
      'NO_SUCH_ANIMATION',
      `The package has ${ifp.animations.length} animations, so none has the index ${index}.`,
    );
  }
  const field = ifp.format === 'ANPK' ? anpkName(name) : nameField(name, NAME_WIDTH);
  return replaceName(bytes, ifp, animation.offset, field);
}

/** Multiplies every key time by `factor`, so 2 plays at half speed. */
export function retimeIfp(bytes: Uint8Array, factor: number): Uint8Array {
  refuseBadFactor(factor);
  const ifp = readIfp(bytes);
  const copy = joinStatingSize([bytes.subarray(0, ifp.end)]);
  for (const { name, tracks } of ifp.animations) {
    for (const track of tracks) retimeTrack(copy, name, track, factor);
  }
  return copy;
}

function retimeTrack(bytes: Uint8Array, animation: string, track: IfpTrack, factor: number): void {
  const layout = KEY_LAYOUTS[track.keyType];
  const subject = `the track "${track.bone}" of "${animation}"`;
  let previous = NaN;
  let previousScaled = NaN;
  for (let index = 0; index < track.keyCount; index++) {
    const seconds = keySeconds(bytes, track, index);
    const scaled = storableSeconds(layout, seconds * factor);
    if (scaled === null) {
      const reason = layout.int16 ? '16-bit key times end at 546 seconds' : 'that is out of range';
      throw new InputError(
        'IFP_TIME_OVERFLOW',
        `A key of ${subject} would fall at ${(seconds * factor).toFixed(3)} seconds, but ${reason}.`,
      );
    }
    if (scaled === previousScaled && seconds !== previous) {
      const step = layout.int16 ? 'steps of 1/60 second' : '32-bit floats';
      throw new InputError(
        'IFP_KEYS_COLLAPSE',
        `Two keys of ${subject} would both fall at ${scaled.toFixed(3)} seconds, as its times are ${step}.`,
      );
    }
    writeKeySeconds(viewOf(bytes), keyOffset(track, index), layout, scaled);
    previous = seconds;
    previousScaled = scaled;
  }
}

/** A name is a whole chunk in ANPK and a fixed field otherwise. Only the outermost chunk contains it. */
function replaceName(
  bytes: Uint8Array,
  { format, end }: IfpPackage,
  offset: number,
  field: Uint8Array,
): Uint8Array {
  const oldSize =
    format === 'ANPK' ? CHUNK_HEADER_SIZE + roundUp(uint32At(bytes, offset + 4), 4) : NAME_WIDTH;
  return joinStatingSize([bytes.subarray(0, offset), field, bytes.subarray(offset + oldSize, end)]);
}

function joinStatingSize(parts: Uint8Array[]): Uint8Array {
  const file = concatUint8Arrays(parts);
  file.set(uint32(file.length - CHUNK_HEADER_SIZE), 4);
  return file;
}
