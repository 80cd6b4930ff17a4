import type { CameraKey, TrackName } from '../../formats/camera/document.js';
import type { Values } from '../../formats/records/record-kind.js';
import type { CastAnimation } from '../cast.js';
import type { Pairing } from './pairing.js';

/** Null before means added, and null after means removed. */
export type Sides<Value> =
  { before: Value; after: Value } | { before: null; after: Value } | { before: Value; after: null };

export interface CastValue {
  part: number;
  model: string;
  animations: CastAnimation[];
}

export interface SubtitleValue {
  part: number;
  /** In upper case. */
  key: string;
  /** On its part's clock. */
  startMs: number;
  sceneTimeMs: number;
  durationMs: number;
}

export interface RowValue {
  /** Null in a classic scene. */
  part: number | null;
  section: number | null;
  /** Cast members are numbered as they are afterwards, unless the row went with its member. */
  values: Values;
}

export interface AnimationValue {
  name: string;
  durationMs: number;
  keyCount: number;
}

/** A change to something that is no file. Null is no value, and an empty note is one that was cleared. */
export interface ValueDifference {
  field: string;
  subject: string;
  before: string | null;
  after: string | null;
}

/** One thing that differs. Plain data, which survives JSON; `render/differences.ts` words it. */
export type Difference =
  | { record: 'name'; before: string; after: string }
  | { record: 'length' | 'parts' | 'sections'; before: number; after: number }
  | ({ record: 'cast' } & Sides<CastValue>)
  | ({ record: 'subtitle' } & Sides<SubtitleValue>)
  /** Any other row of a `.cut`. */
  | ({ record: 'row'; tag: string; noun: string } & Sides<RowValue>)
  | ({ record: 'cameraKey'; track: TrackName } & Sides<CameraKey>)
  | { record: 'animationPackage'; before: string; after: string }
  | ({ record: 'animation' } & Sides<AnimationValue>)
  /** A whole file, by name, when no record tells how it differs. */
  | ({ record: 'file' } & Sides<string>)
  /** A text file, by name, whose records are the same. */
  | { record: 'spelling'; before: string; after: string }
  /** A line of game text, in its raw form. One that was read with no font map has both sides' codes too, a character each. */
  | ({ record: 'text'; key: string; table: string; codes?: (string | null)[] } & Sides<string>)
  | ({ record: 'animationSet' } & Sides<{ name: string | null }>)
  | { record: 'tickRate'; before: number | null; after: number | null }
  | ({ record: 'value' } & ValueDifference)
  /** From a catalog of a release that kept differences only as words. `key` is that of a line of text. */
  | { record: 'words'; words: string; key: string | null };

export type DifferenceOf<Name extends Difference['record']> = Extract<Difference, { record: Name }>;

/** The pairs that differ, then what was removed, then what was added. */
export function sidesOf<Item, Value>(
  { pairs, removed, added }: Pairing<Item>,
  valueOf: (item: Item) => Value,
  differ: (before: Item, after: Item) => boolean,
): Sides<Value>[] {
  return [
    ...pairs
      .filter((pair) => differ(...pair))
      .map(([before, after]) => ({ before: valueOf(before), after: valueOf(after) })),
    ...removed.map((item) => ({ before: valueOf(item), after: null })),
    ...added.map((item) => ({ before: null, after: valueOf(item) })),
  ];
}
