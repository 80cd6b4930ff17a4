import type { Code } from '../../core/codes/index.js';
import { type Diagnostic, isError, type Severity } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { isSheetHeader } from '../sheet/read-sheet.js';
import { unguarded } from '../table/cells.js';
import { readTable, type TableRow } from '../table/read-table.js';
import { decodeText, textIn } from '../text/decode.js';
import { unicodeMarkOf } from '../text/text-file.js';
import { type Column, readHeader } from './columns.js';

export interface ListedScene {
  name: string;
  description: string | null;
  mission: string | null;
}

export interface SceneList {
  scenes: ListedScene[];
  /** A header that names two columns tells a list from any other text file. */
  hasHeader: boolean;
  diagnostics: Diagnostic[];
}

const SCENE_NAME = /^\w[\w@#.-]{0,63}$/;
const NO_LIST =
  'It is not a list of cutscenes. Each row needs a scene name, then a tab, comma or semicolon and a description.';
const PLAIN_COLUMNS: Column[] = ['name', 'description'];

const isBlank = (row: TableRow): boolean => row.cells.every((cell) => cell === '');

/** Takes out what copying leaves behind: a DOS end mark, a web page's no-break spaces, Markdown fences. */
const withoutDebris = (text: string): string =>
  text
    .replaceAll('\x1a', '')
    .replaceAll('\xa0', ' ')
    .replace(/^```\w*$/gm, '');

/** Reads the cutscene list as pasted from the wiki or saved from a spreadsheet. */
export function readSceneList(bytes: Uint8Array, encoding?: string): SceneList {
  refuseOversize(bytes.length, LIMITS.textBytes, 'a text file');
  return listIn(withoutDebris(decodeText(bytes, encoding)));
}

/** Whether text that could not be decoded has a list's header, and so is no readme that can be passed over. */
export function hasListHeader(bytes: Uint8Array): boolean {
  // Headings are English or Russian, and this code page has the letters of both.
  const text = textIn(bytes, unicodeMarkOf(bytes)?.form ?? 'windows-1251') ?? '';
  try {
    return listIn(withoutDebris(text)).hasHeader;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function listIn(text: string): SceneList {
  const namedColumns = (cells: string[]): number => readHeader(cells)?.filter(Boolean).length ?? 0;
  const { delimiter, rows } = readTable(text, {
    code: 'BAD_LIST',
    isHeader: (cells) => namedColumns(cells) > 1 || isSheetHeader(cells),
  });
  refuseOtherTables(rows);

  const fullHeader = rows.find(({ cells }) => namedColumns(cells) > 1);
  const header = fullHeader ?? rows.slice(0, 5).find(({ cells }) => namedColumns(cells) === 1);
  const columns = (fullHeader && readHeader(fullHeader.cells)) ?? PLAIN_COLUMNS;
  const nameOf = (row: TableRow): string => row.cells[columns.indexOf('name')] ?? '';
  const cellOf = ({ cells }: TableRow, column: Column): string | null => {
    const index = columns.indexOf(column);
    if (index < 0) return null;
    // An unquoted delimiter in the last column belongs to its text.
    const pieces = index === columns.length - 1 ? cells.slice(index) : [cells[index]];
    return unguarded(pieces.filter(Boolean).join(`${delimiter.trim()} `)) || null;
  };

  const scenes = new Map<string, ListedScene>();
  const diagnostics: Diagnostic[] = [];
  const report = (severity: Severity, code: Code, line: number | undefined, message: string): void =>
    void diagnostics.push({ severity, code, message, line });
  const start = header ? rows.indexOf(header) + 1 : 0;
  for (const row of rows.slice(0, Math.max(0, start - 1))) {
    if (
      row.cells.filter(Boolean).length > 1 &&
      SCENE_NAME.test(nameOf(row)) &&
      !/^sep=/i.test(row.cells[0] ?? '')
    )
      report(
        'WARNING',
        'TITLE_ROW',
        row.line,
        'This row stands above the header, so it is taken for a title and not read.',
      );
  }
  const unread = fullHeader?.cells.filter((cell, index) => cell && !columns[index]) ?? [];
  if (unread.length > 0)
    report(
      'WARNING',
      'COLUMN_NOT_READ',
      fullHeader?.line,
      `Only the columns name, description and mission are read. These are skipped: ${unread.join(', ')}.`,
    );

  const body = rows.slice(start);
  let faults = 0;
  for (const [index, row] of body.entries()) {
    if (isBlank(row) || /^(#|sep=)/i.test(row.cells[0] ?? '') || namedColumns(row.cells) > 1) continue;
    const { line, cells } = row;
    const name = nameOf(row)
      .toLowerCase()
      .replace(/\.(cut|dat|ifp)$/, '');
    const previous = body[index - 1];
    const width = cells.findLastIndex(Boolean) + 1;
    if (SCENE_NAME.test(name) && width > columns.length && columns.length > 2) {
      report(
        'ERROR',
        'BAD_ROW',
        line,
        `This row has ${width} cells, and the header ${columns.length}. Put quotes around a cell that holds the separator.`,
      );
    } else if (SCENE_NAME.test(name)) {
      const scene = { name, description: cellOf(row, 'description'), mission: cellOf(row, 'mission') };
      if (!scenes.has(name)) scenes.set(name, scene);
      else report('WARNING', 'LISTED_TWICE', line, `"${name}" is listed twice. Its first row counts.`);
    } else if (scenes.size === 0 && !header && width === 1) {
      report(
        'WARNING',
        'TITLE_ROW',
        line,
        'This line holds no scene name, so it is taken for a title and not read.',
      );
    } else if (scenes.size > 0 && previous && isBlank(previous) && name.includes(' ')) {
      report(
        'WARNING',
        'STRAY_TEXT',
        line,
        'The table seems to end above this line. The rest of the file is not read.',
      );
      break;
    } else {
      faults++;
      report(
        'ERROR',
        'BAD_ROW',
        line,
        `${JSON.stringify(nameOf(row).slice(0, 60))} is not a scene name. A name is one word of Latin letters, digits and _.`,
      );
    }
  }

  // Prose has the odd one-word line too; a list is mostly names, and a scene's name is no number.
  const numbers = [...scenes.keys()].filter((name) => /^[\d.]+$/.test(name)).length;
  const isRefusedRow = fullHeader && diagnostics.some(isError);
  if (
    (scenes.size === 0 && !isRefusedRow) ||
    (!fullHeader && (faults > scenes.size || numbers * 2 >= scenes.size))
  )
    throw new InputError('BAD_LIST', NO_LIST);
  return { scenes: [...scenes.values()], hasHeader: fullHeader !== undefined, diagnostics };
}

function refuseOtherTables(rows: TableRow[]): void {
  const notes = rows
    .slice(0, 20)
    .find(
      ({ cells }) =>
        cells.some((cell) => /^(model|key)$/i.test(cell)) &&
        cells.some((cell) => /^(character|speaker)$/i.test(cell)),
    );
  if (notes) {
    const message = 'It is a sheet of characters or speakers, and not a list of cutscenes.';
    throw new InputError('NOTES_FILE', message, { line: notes.line });
  }
  const sheet = rows.slice(0, 20).find(({ cells }) => isSheetHeader(cells));
  if (sheet) {
    const message = 'It has a "key" column, so it is a sheet of lines, and not a list of cutscenes.';
    throw new InputError('LINES_FILE', message, { line: sheet.line });
  }
  // The games' own data files are sections that close with "end".
  const end = rows.find(({ cells }) => cells.join('').toLowerCase() === 'end');
  if (end && !rows.some(({ cells }) => readHeader(cells)))
    throw new InputError('BAD_LIST', NO_LIST, { line: end.line });
}
