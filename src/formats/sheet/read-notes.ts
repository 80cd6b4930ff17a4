import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { headedRows } from './read-sheet.js';

/** A sheet is about scenes, models or lines, and its columns tell which. */
export type NoteSubject = 'scene' | 'model' | 'key';
export type NoteColumn = 'description' | 'mission' | 'character' | 'speaker';

export interface NoteRow {
  line: number;
  collection?: string;
  /** In lower case, as is `scene`. */
  subject: string;
  /** The scene that a line's row names. */
  scene?: string;
  /** An empty cell is null. A column that the sheet lacks is not here. */
  values: [NoteColumn, string | null][];
}

export interface NoteSheet {
  about: NoteSubject;
  rows: NoteRow[];
  errors: InputError[];
  warnings: Diagnostic[];
}

const SHAPES: { about: NoteSubject; names: string[]; columns: NoteColumn[] }[] = [
  { about: 'key', names: ['key'], columns: ['speaker'] },
  { about: 'model', names: ['model'], columns: ['character', 'description'] },
  { about: 'scene', names: ['scene', 'name', 'cutscene'], columns: ['description', 'mission'] },
];

/** The export writes these for the reader's sake. */
const READ_ONLY = ['text', 'time', 'credit'];

function shapeOf(headings: readonly string[]): (typeof SHAPES)[number] | undefined {
  const has = (wanted: string): boolean =>
    headings.some((heading) => heading.trim().toLowerCase() === wanted);
  return SHAPES.find(({ names, columns }) => names.some(has) && columns.some(has));
}

export function readNoteSheet(text: string, file: string): NoteSheet {
  const expected = 'scene and description or mission, model and character or description, or key and speaker';
  const { headings, line, records, errors } = headedRows(
    text,
    file,
    (cells) => shapeOf(cells) !== undefined,
    expected,
  );
  const { about, names, columns } = shapeOf(headings) as (typeof SHAPES)[number];
  const heading = names.find((name) => headings.includes(name)) ?? about;
  const present = columns.filter((column) => headings.includes(column));
  const unread = headings.filter(
    (own) => own && ![heading, 'collection', 'scene', ...present, ...READ_ONLY].includes(own),
  );

  const rows = records.flatMap(({ cells, line }): NoteRow[] => {
    const nameIn = (column: string): string | undefined =>
      cells
        .get(column)
        ?.trim()
        .toLowerCase()
        .replace(/\.(cut|dat|ifp|dff)$/, '') || undefined;
    const subject = nameIn(heading);
    if (!subject) errors.push(new InputError('BAD_ROW', `This row has no ${about}.`, { file, line }));
    const values = present.map((column): NoteRow['values'][number] => [column, cells.get(column) || null]);
    return subject
      ? [{ line, subject, collection: nameIn('collection'), scene: nameIn('scene'), values }]
      : [];
  });
  const message = `Only ${columns.join(' and ')} can be set here, and not: ${unread.join(', ')}.`;
  return {
    about,
    rows,
    errors,
    warnings:
      unread.length > 0 ? [{ severity: 'WARNING', code: 'COLUMN_NOT_READ', message, file, line }] : [],
  };
}
