import type { Field } from './fields.js';

export type Values = Record<string, unknown>;

export interface RecordLimit<V> {
  /** The name under which a collection raises it. */
  name: string;
  max: number;
  /** Plural noun for messages. */
  counts: string;
  per?: 'section';
  /** How much of the limit one row takes, when not 1. */
  weigh?(values: V): number;
}

/** One kind of row, described once. Reading, printing, editing and limit checks all run off this. */
export interface RecordKind<V extends Values = Values> {
  tag: string;
  /** What a person calls one row. */
  noun: string;
  /** In the order of the row's tokens. */
  fields: { [Name in keyof V]: Field<V[Name]> };
  /** What the game's own files put between tokens. */
  separator: string;
  /** Fixed words before the first field. */
  prefix?: string[];
  suffix?: string;
  /** Matches each token. By default white space and commas both separate. */
  token?: RegExp;
  /** Another field order in which people write this row. */
  mistakenOrder?: string[];
  /** The spellings that the game reads as meant, and what it does with the others. */
  gameReads?: { pattern: RegExp; otherwise: string };
  /** A scope needs only one such row. */
  single?: boolean;
  limit?: RecordLimit<V>;
}

export type ValuesOf<Kind> = Kind extends RecordKind<infer V> ? V : never;

export interface Row<V extends Values = Values> {
  /** Index of its line, from 0. */
  at: number;
  values: V;
}

export function fieldsOf(kind: RecordKind): [string, Field<unknown>][] {
  return Object.entries(kind.fields);
}
