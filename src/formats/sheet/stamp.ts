// A row carries a stamp of how it was exported, so that any catalog can tell which of its cells were changed since.
import crc32 from 'crc-32';
import { plainWords } from './words.js';

export interface Stamp {
  /** As it is written. */
  text: string;
  /** Kept as numbers, since they tell which subtitle a row is of where a key is shown twice. */
  startMs?: number;
  durationMs?: number;
}

export const STAMP_COLUMN = 'stamp';

const MARK_LENGTH = 6;
const STAMP = /^s:(?:(\d{1,10})-(\d{1,10})-)?((?:[\da-z]{6})+)$/;

/** The column's name is part of the hash, so columns can be moved or deleted. */
function markOf(column: string, value: string): string {
  return (crc32.str(`${column}\0${plainWords(value)}`) >>> 1).toString(36).padStart(MARK_LENGTH, '0');
}

export function stampOf(
  cells: Iterable<readonly [column: string, value: string | null | undefined]>,
  { startMs, durationMs = 0 }: Omit<Stamp, 'text'> = {},
): string {
  const marks = Array.from(cells, ([column, value]) => markOf(column, value ?? ''));
  return `s:${startMs === undefined ? '' : `${startMs}-${durationMs}-`}${marks.join('')}`;
}

/** Undefined for any other text. */
export function readStamp(typed: string): Stamp | undefined {
  const [text, start, duration] = STAMP.exec(typed.toLowerCase()) ?? [];
  if (!text) return undefined;
  return start ? { text, startMs: Number(start), durationMs: Number(duration) } : { text };
}

/** Whether the cell of this column held this value when the row was exported. */
export function wasExported({ text }: Stamp, column: string, value: string): boolean {
  const mark = markOf(column, value);
  for (let end = text.length; end >= MARK_LENGTH; end -= MARK_LENGTH)
    if (text.endsWith(mark, end)) return true;
  return false;
}
