import { InputError } from '../../core/input-error.js';
import { quote } from '../x/names.js';
import { cellsOf, wordsOf } from './cells.js';
import { columnLabels, findLabel, numberOf, rangeOf, refuseTooManyClips, type ListedClip } from './clip.js';

/** Where a table keeps each value. `range` is one column or two. */
interface Header {
  name: number;
  range: number[];
  width: number;
  delimiter?: string;
}

/** A line, and the next ones too while a spreadsheet's quoted cell runs on. */
const ROW = /(?:(?<=^|[,;\t])"(?:[^"]|""){0,2000}"(?=[,;\t]|$)|[^\n]){1,4000}/gm;
const MAX_ROW_LENGTH = 2000;
const MAX_ROWS = 5000;
const COMMENT = /^[\s"]*(#|\/\/|--|;\s|sep=)/i;
const TRAILING_COMMENT = /\s(#|\/\/|--)\s.*/s;
const BULLET = /^\s*([-*•]|\d+[.)]) +(?=\p{L})/u;
const DATE_OR_TIME = /\b\d{1,4}([-./])\d{1,2}\1\d{1,4}\b|\b\d\d?:\d\d(:\d\d)?\b/g;

/** What a spreadsheet makes of a range such as 1-4. */
const SHORT_DATE = /^(\p{L}{3,5}\.?-\d{1,4}|\d\d?[-. ]+\p{L}{3,5}\.?(-\d{2,4})?)$/u;
const FULL_DATE = /^\d{1,4}([-./])\d{1,2}\1\d{1,4}( 0?0:00(:00)?)?$/;

/** Title lines are passed over, but once the clips begin every line must be one: a typo must not lose a clip. */
export function readClipLines(text: string): ListedClip[] {
  const clips: ListedClip[] = [];
  let header: Header | null = null;
  let doubtfulTitle: InputError | null = null;
  let datedTitle: InputError | null = null;
  for (const [row, line] of rowsOf(text)) {
    // A header may be written as a comment, but a comment among the clips is never one.
    const isComment = COMMENT.test(row);
    const newHeader = isComment && clips.length > 0 ? null : headerOf(row, line);
    if (newHeader) {
      header = newHeader;
      if (clips.length === 0) doubtfulTitle = datedTitle = null;
    }
    if (newHeader || isComment) continue;

    const found = clipsOf(row, header);
    // A title may hold a date too, but not in the very shape of the rows below it.
    if (found && datedTitle && secondOfTwoCells(row) !== '') throw datedTitle;
    if (found) refuseTooManyClips(clips.push(...found.map((clip) => ({ ...clip, line }))));
    else if (clips.length > 0) throw notAClip(row, line);
    else if (hasNumber(row) || SHORT_DATE.test(secondOfTwoCells(row))) doubtfulTitle ??= notAClip(row, line);
    else if (FULL_DATE.test(secondOfTwoCells(row))) datedTitle ??= notAClip(row, line);
  }
  if (doubtfulTitle) throw doubtfulTitle;
  return endsInTotals(clips) ? clips.slice(0, -1) : clips;
}

/** A spreadsheet's last row, told from a clip of that name by its numbers. */
function endsInTotals(clips: readonly ListedClip[]): boolean {
  const last = clips.at(-1);
  if (!last || clips.length < 2 || !/total|^sum/i.test(last.name)) return false;
  const others = clips.slice(0, -1);
  return (['from', 'to'] as const).every(
    (end) => last[end] === others.reduce((sum, clip) => sum + clip[end], 0),
  );
}

/** The rows that hold a letter or a digit, each with the line it starts on. */
function* rowsOf(text: string): Generator<[row: string, line: number]> {
  const unix = text.replace(/\r{0,2}\n|\r/g, '\n');
  let line = 1;
  let counted = 0;
  let rows = 0;
  for (const { 0: row, index } of unix.matchAll(ROW)) {
    for (; counted < index; counted++) if (unix[counted] === '\n') line++;
    if (!/[\p{L}\d]/u.test(row)) continue;
    if (++rows > MAX_ROWS || row.length > MAX_ROW_LENGTH) {
      const message = `A clip list can have ${MAX_ROWS} lines of ${MAX_ROW_LENGTH} characters at most.`;
      throw new InputError('TOO_LARGE', message, { line });
    }
    yield [row, line];
  }
}

function headerOf(row: string, line: number): Header | null {
  const text = row.replace(/^\s*(#|\/\/|--) +/, '');
  const table = cellsOf(text);
  const labels = table?.cells ?? columnLabels(wordsOf(text));
  if (labels.some((label) => numberOf(label) !== null || rangeOf(label))) return null;
  const name = findLabel(labels, 'name');
  const ends = [findLabel(labels, 'from'), findLabel(labels, 'to')];
  const hasOtherColumn = (table && labels.length > 2) || findLabel(wordsOf(text), 'length') >= 0;
  if (name >= 0 && ends[0] !== -1 && ends[1] === -1 && hasOtherColumn) {
    // A length may or may not count the first key, and must not be taken for an end.
    const message = `The header ${quote(text.trim())} has a start but no end. Give each clip's last key or tick in a column "to".`;
    throw new InputError('BAD_CLIP_LIST', message, { line });
  }
  const range = ends.includes(-1) ? [findLabel(labels, 'range')] : ends;
  return name < 0 || range.includes(-1)
    ? null
    : { name, range, width: labels.length, delimiter: table?.delimiter };
}

function clipsOf(row: string, header: Header | null): ListedClip[] | null {
  const cells = cellsOf(row, header?.delimiter)?.cells;
  const words = wordsOf(row.replace(TRAILING_COMMENT, '').replace(BULLET, ''));
  if (header) {
    const clip = clipInColumns(header.delimiter ? (cells ?? words) : words, header);
    if (clip) return [clip];
    // Without its columns, a row can be trusted only if they are in the usual order.
    const isUsual = header.range.every((column, index) => column === header.name + 1 + index);
    if (!isUsual || (cells && cells.length > 3)) return null;
  }
  return (cells && clipsInOrder(cells.filter(Boolean))) ?? clipsInOrder(words);
}

function clipInColumns(cells: readonly string[], header: Header): ListedClip | null {
  if (cells.slice(header.width).some((cell) => numberOf(cell) !== null)) return null;
  const name = cells[header.name];
  const [first = '', second] = header.range.map((column) => cells[column] ?? '');
  const range = rangeOf(first, second);
  return name && range ? { name, ...range } : null;
}

/** (name range)+ note*, or: range name. A number that is left over makes the row ambiguous. */
function clipsInOrder(values: readonly string[]): ListedClip[] | null {
  const parts = values.flatMap((value): (string | number)[] => {
    const range = rangeOf(value);
    return range ? [range.from, range.to] : [numberOf(value) ?? value];
  });
  const [first, second, third] = parts;
  if (
    parts.length === 3 &&
    typeof first === 'number' &&
    typeof second === 'number' &&
    typeof third === 'string'
  ) {
    return [{ name: third, from: first, to: second }];
  }

  const clips: ListedClip[] = [];
  let name: string[] = [];
  for (let at = 0; at < parts.length; at++) {
    const from = parts[at];
    if (typeof from === 'string') {
      name.push(from);
      continue;
    }
    const to = parts[++at];
    if (from === undefined || typeof to !== 'number' || name.length === 0) return null;
    clips.push({ name: name.join(' '), from, to });
    name = [];
  }
  return clips.length > 0 && !hasNumber(name.join(' ')) ? clips : null;
}

function hasNumber(text: string): boolean {
  return wordsOf(text.replace(DATE_OR_TIME, '')).some((word) => /^[-+]?\d/.test(word));
}

function secondOfTwoCells(row: string): string {
  const cells = cellsOf(row)?.cells.filter(Boolean) ?? [];
  return (cells.length === 2 && cells[1]) || '';
}

function hintFor(row: string): string {
  if ([SHORT_DATE, FULL_DATE].some((date) => date.test(secondOfTwoCells(row))))
    return ' A spreadsheet seems to have made a date of the range: put its two ends in columns of their own.';
  return /\d[.,]000\b/.test(row) ? ' Leave out thousands separators.' : '';
}

function notAClip(row: string, line: number): InputError {
  const hint = hintFor(row);
  const fault = `${quote(row.trim())} is not a name with two whole numbers, such as "walk 65 106".${hint}`;
  return new InputError('BAD_CLIP_LIST', `${fault} Start the line with "#" if it is not a clip.`, { line });
}
