import { decimal, float, vec3, type Field, type Vec3 } from '../records/fields.js';
import type { RecordKind, Row } from '../records/record-kind.js';
import type { TextDocument } from '../text/problem.js';

/** In file order. The wiki has the first two the other way round. */
export const TRACK_NAMES = ['fov', 'roll', 'position', 'target'] as const;

export type TrackName = (typeof TRACK_NAMES)[number];
export type KeyValue = number | Vec3;

/** The control points are absolute values of a cubic Bezier curve, not deltas. */
export type CameraKey<T extends KeyValue = KeyValue> = {
  seconds: number;
  value: T;
  inControl: T;
  outControl: T;
};

export type CameraKeys = Record<TrackName, CameraKey[]>;

/** San Andreas reads the file by line; III and Vice City read it as a stream of numbers. */
export type CameraDialect = 'lines' | 'stream';

export interface CameraBlock {
  rows: Row<CameraKey>[];
  countAt: number;
  /** The count that the block's lines call for, unreadable rows included. */
  lineCount: number;
  /** Where a last row would go. */
  end: number;
}

export interface CameraDocument extends TextDocument {
  dialect: CameraDialect;
  keys: CameraKeys;
  blocks: Partial<Record<TrackName, CameraBlock>>;
  /** Every block is there and every key has a line of its own, so lines can be edited one by one. */
  regular: boolean;
}

export function isVectorTrack(track: TrackName): boolean {
  return track === 'position' || track === 'target';
}

export function numbersPerKey(track: TrackName): number {
  return isVectorTrack(track) ? 10 : 4;
}

export function keyKind(track: TrackName, dialect: CameraDialect): RecordKind<CameraKey> {
  const field = (isVectorTrack(track) ? vec3 : float) as Field<KeyValue>;
  const everyNumberHasComma = {
    pattern: /^(\s*[^\s,]+\s*,)+\s*$/,
    otherwise:
      'This game needs a comma after every number, and nothing else. It will read these numbers as one.',
  };
  return {
    tag: track,
    noun: `${track} key`,
    fields: { seconds: decimal(6, 'f'), value: field, inControl: field, outControl: field },
    separator: ',',
    suffix: ',',
    gameReads:
      dialect === 'stream'
        ? everyNumberHasComma
        : { pattern: /^[^#/]*$/, otherwise: 'The game takes the words of this comment as further numbers.' },
  };
}

export function mapTracks<T>(make: (track: TrackName) => T): Record<TrackName, T> {
  return { fov: make('fov'), roll: make('roll'), position: make('position'), target: make('target') };
}
