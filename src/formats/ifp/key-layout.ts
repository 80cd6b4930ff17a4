import { float32At, int16At } from '../binary/bytes.js';
import { isTimeInRange } from '../binary/times.js';
import type { IfpKeyType, IfpTrack, IfpTrackKind } from './package.js';

/** Where the fields of one key lie, in bytes. The rotation always comes first. */
export interface KeyLayout {
  size: number;
  time: number;
  position?: number;
  scale?: number;
  /** The fields are 16-bit fixed-point numbers instead of floats. */
  int16?: true;
  /** The rotation is stored with x, y and z negated. */
  conjugate?: true;
}

export const KEY_LAYOUTS: Record<IfpKeyType, KeyLayout> = {
  KR00: { size: 20, time: 16, conjugate: true },
  KRT0: { size: 32, position: 16, time: 28, conjugate: true },
  KRTS: { size: 44, position: 16, scale: 28, time: 40, conjugate: true },
  FLOAT_R: { size: 20, time: 16 },
  FLOAT_RT: { size: 32, time: 16, position: 20 },
  INT16_R: { size: 10, time: 8, int16: true },
  INT16_RT: { size: 16, time: 8, position: 10, int16: true },
};

/** ANP2 and ANP3 number these from 1. */
export const NUMBERED_KEY_TYPES: readonly IfpKeyType[] = ['FLOAT_R', 'FLOAT_RT', 'INT16_R', 'INT16_RT'];

/** What a 16-bit field holds for a quaternion component of 1, one unit of distance and one second. */
export const INT16_STEPS = { rotation: 4096, position: 1024, time: 60 } as const;

export function kindsOf(type: IfpKeyType): IfpTrackKind[] {
  const { position, scale } = KEY_LAYOUTS[type];
  if (scale !== undefined) return ['ROTATION', 'POSITION', 'SCALE'];
  return position === undefined ? ['ROTATION'] : ['ROTATION', 'POSITION'];
}

export function keyOffset(track: IfpTrack, index: number): number {
  return track.keysOffset + index * KEY_LAYOUTS[track.keyType].size;
}

export function keySeconds(bytes: Uint8Array, track: IfpTrack, index: number): number {
  const { time, int16 } = KEY_LAYOUTS[track.keyType];
  const offset = keyOffset(track, index) + time;
  return int16 ? int16At(bytes, offset) / INT16_STEPS.time : float32At(bytes, offset);
}

/** The nearest time that a key can hold, or null when it is out of range. */
export function storableSeconds({ int16 }: KeyLayout, seconds: number): number | null {
  if (!int16) return isTimeInRange(Math.fround(seconds)) ? Math.fround(seconds) : null;
  const steps = Math.round(seconds * INT16_STEPS.time);
  return Math.abs(steps) <= 0x7fff ? steps / INT16_STEPS.time : null;
}

/** `seconds` comes from `storableSeconds`. */
export function writeKeySeconds(view: DataView, offset: number, layout: KeyLayout, seconds: number): void {
  if (layout.int16) view.setInt16(offset + layout.time, Math.round(seconds * INT16_STEPS.time), true);
  else view.setFloat32(offset + layout.time, seconds, true);
}
