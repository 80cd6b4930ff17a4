import type { Diagnostic } from '../../core/diagnostic.js';

export type IfpFormat = 'ANPK' | 'ANP2' | 'ANP3';
export type IfpTrackKind = 'ROTATION' | 'POSITION' | 'SCALE';

/** ANPK's three chunk tags, then key types 1 to 4 of ANP2 and ANP3. */
export type IfpKeyType = 'KR00' | 'KRT0' | 'KRTS' | 'FLOAT_R' | 'FLOAT_RT' | 'INT16_R' | 'INT16_RT';

/** The headers of an IFP file. Its keys stay in the bytes until `readIfpKeys` is asked for them. */
export interface IfpPackage {
  format: IfpFormat;
  name: string;
  animations: IfpAnimation[];
  /** Where the last animation ends. What follows is padding or stale data. */
  end: number;
  diagnostics: Diagnostic[];
  /** Some ANIM chunk has the 48-byte form, which only GTA III uses. */
  hasGta3Tracks: boolean;
}

export interface IfpAnimation {
  name: string;
  /** The latest final key among the tracks, to the nearest millisecond. */
  durationMs: number;
  keyCount: number;
  tracks: IfpTrack[];
  /** Where the animation's name starts; in ANPK, its NAME chunk. */
  offset: number;
}

export interface IfpTrack {
  /** Leading spaces count. */
  bone: string;
  /** Null where the track binds by name. */
  boneId: number | null;
  /** Empty for an ANPK track with no keys. */
  kinds: IfpTrackKind[];
  keyCount: number;
  keyType: IfpKeyType;
  keysOffset: number;
}

export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface Quaternion extends Vector {
  w: number;
}

export interface IfpKey {
  /** From the start of the animation, not rounded. */
  timeMs: number;
  /** As the game uses it, whichever way the format stores it. */
  rotation: Quaternion;
  position: Vector | null;
  scale: Vector | null;
}

/** What the game has room for. Names are in characters. */
export const IFP_LIMITS = { packageName: 15, animationName: 23, keysPerTrack: 32_767 } as const;
