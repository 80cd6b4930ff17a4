import { InputError, type InputErrorPlace } from '../../core/input-error.js';
import { damageIn } from '../table/damage.js';
import type { SheetKind } from './headed-rows.js';
import { type Stamp, STAMP_COLUMN } from './stamp.js';

/** A sheet is about scenes, models or lines, and its columns tell which. */
export type NoteSubject = 'scene' | 'model' | 'key';
export type NoteColumn = 'description' | 'mission' | 'character' | 'speaker';

export interface NoteRow {
  place: InputErrorPlace;
  about: NoteSubject;
  collection?: string;
  /** In lower case, as is `scene`. */
  subject: string;
  /** The scene that a line's row names. */
  scene?: string;
  /** A column that the sheet lacks is not here. `damage` says why a cell looks like an accident. */
  cells: { column: NoteColumn; value: string; damage?: string }[];
  stamp?: Stamp;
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

export const noteSheet: SheetKind<NoteRow> = {
  isHeader: (cells) => shapeOf(cells) !== undefined,
  expected: 'scene and description or mission, model and character or description, or key and speaker',
  readerFor(headings, warn) {
    const { about, names, columns } = shapeOf(headings) as (typeof SHAPES)[number];
    const heading = names.find((name) => headings.includes(name)) ?? about;
    const present = columns.filter((column) => headings.includes(column));
    const known = [heading, 'collection', 'scene', STAMP_COLUMN, ...present, ...READ_ONLY];
    const unread = headings.filter((own) => own && !known.includes(own));
    if (unread.length > 0)
      warn(`Only ${columns.join(' and ')} can be set here, and not: ${unread.join(', ')}.`);

    return (row) => {
      const nameIn = (column: string): string | undefined =>
        row
          .cell(column)
          .toLowerCase()
          .replace(/\.(cut|dat|ifp|dff)$/, '') || undefined;
      const subject = nameIn(heading);
      if (!subject) throw new InputError('BAD_ROW', `This row has no ${about}.`);
      const cells = present.map((column) => ({
        column,
        value: row.cell(column),
        damage: damageIn(row.asTyped(column)),
      }));
      const { place, stamp } = row;
      return {
        place,
        stamp,
        about,
        subject,
        collection: nameIn('collection'),
        scene: nameIn('scene'),
        cells,
      };
    };
  },
};
