import { InputError } from '../../core/input-error.js';
import { damageIn, errorValueIn } from '../table/damage.js';
import { type HeadedRow, headingOf, rowsOfSheet, type SheetKind } from './headed-rows.js';
import type { LineRow, LineRows } from './row.js';
import { STAMP_COLUMN } from './stamp.js';
import { timeInCell } from './times.js';

export interface SheetReading {
  /** The columns to read words from. */
  languages: readonly string[];
  /** The language of a column called "text". */
  plainLanguage?: string;
  /** Columns that are not read, and need no remark. */
  ignored?: readonly string[];
  /** The cells of times are not looked at. */
  wordsOnly?: boolean | null;
}

const FIXED_COLUMNS = ['scene', 'key', 'table', 'start_ms', 'duration_ms', STAMP_COLUMN];

export function isSheetHeader(cells: string[]): boolean {
  return cells.length > 1 && cells.some((cell) => headingOf(cell) === 'key');
}

function lineRowOf(row: HeadedRow, columns: Map<string, string>, { wordsOnly }: SheetReading): LineRow {
  const key = row.cell('key') || undefined;
  const lostKey = errorValueIn(row.asTyped('key'));
  if (lostKey) throw new InputError('BAD_ROW', lostKey);
  // A row with no key is known by its times alone.
  const [start, duration] = ['start_ms', 'duration_ms'].map((heading) =>
    row.cell(heading) && !(wordsOnly && key) ? timeInCell(heading, row.cell(heading)) : undefined,
  );
  const [words, damage] = [new Map<string, string>(), new Map<string, string>()];
  for (const [heading, language] of columns) {
    if (row.cell(heading)) words.set(language, row.cell(heading));
    const harm = damageIn(row.asTyped(heading));
    if (harm) damage.set(language, harm);
  }
  return {
    place: row.place,
    stamp: row.stamp,
    scene: row.cell('scene').toLowerCase() || undefined,
    key,
    table: row.cell('table').toUpperCase() || undefined,
    startMs: start?.ms,
    durationMs: duration?.ms,
    slack: { startMs: start?.slackMs, durationMs: duration?.slackMs },
    words,
    damage: damage.size > 0 ? damage : undefined,
  };
}

/** A sheet of lines. */
export function lineSheet(reading: SheetReading): SheetKind<LineRow> {
  const { languages, plainLanguage, ignored = [] } = reading;
  return {
    isHeader: isSheetHeader,
    expected: 'a "key" column and one more',
    readerFor(headings, warn) {
      const present = languages.filter((language) => headings.includes(headingOf(language)));
      const columns = new Map(present.map((language) => [headingOf(language), language]));
      if (plainLanguage && !headings.includes(plainLanguage) && headings.includes('text'))
        columns.set('text', plainLanguage);
      const unread = headings.filter(
        (heading) => heading && !columns.has(heading) && ![...FIXED_COLUMNS, ...ignored].includes(heading),
      );
      const advice = `A column of words must be named after its language's GXT file: ${languages.join(', ') || 'none is imported'}.`;
      if (columns.size === 0 && !headings.some((heading) => heading.endsWith('_ms')))
        throw new InputError('BAD_SHEET', `It has no column of words or times. ${advice}`);
      if (unread.length > 0)
        warn(
          `${unread.length === 1 ? 'This column is' : 'These columns are'} not read: ${unread.join(', ')}. ${advice}`,
        );
      return (row) => lineRowOf(row, columns, reading);
    },
  };
}

/** Reads the sheet of a mod's source, whose every cell is stored. */
export function readSheet(text: string, { file, ...reading }: SheetReading & { file: string }): LineRows {
  const read = rowsOfSheet({ file, content: text }, lineSheet(reading));
  const rows = read.rows.filter(({ place, words, damage = new Map<string, string>() }) => {
    const [fault] = [...damage.keys()].flatMap((language) => errorValueIn(words.get(language) ?? '') ?? []);
    if (fault) read.errors.push(new InputError('BAD_ROW', fault, place));
    return !fault;
  });
  return { ...read, rows };
}
