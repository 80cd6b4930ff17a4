import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { decodeUnicodeOr } from '../text/decode.js';
import { readHeader, type Column } from './columns.js';
import { readTable, type TableRow } from './table.js';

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
const PLAIN_COLUMNS: Column[] = ['name', 'description'];

const isBlank = (row: TableRow): boolean => row.cells.every((cell) => cell === '');

/** Undoes the apostrophe that keeps a spreadsheet from running a cell as a formula. */
const unguarded = (cell: string): string => cell.replace(/^'(?=[=+\-@\t\r＝＋－＠])/, '');

/** Takes out what copying leaves behind: a DOS end mark, a web page's no-break spaces, Markdown fences. */
const withoutDebris = (text: string): string =>
  text
    .replaceAll('\x1a', '')
    .replaceAll('\xa0', ' ')
    .replace(/^```\w*$/gm, '');

/** Reads the cutscene list as pasted from the wiki or saved from a spreadsheet. */
export function readSceneList(bytes: Uint8Array): SceneList {
  refuseOversize(bytes.length, LIMITS.textBytes, 'a text file');
  const text = withoutDebris(decodeUnicodeOr(bytes, 'windows-1251'));
  if (text.includes('\0'))
    throw new InputError('BAD_LIST', 'It is not a text file, so it is no cutscene list.');
  const { delimiter, rows } = readTable(text);

  const namedColumns = (row: TableRow): number => readHeader(row.cells)?.filter(Boolean).length ?? 0;
  const fullHeader = rows.find((row) => namedColumns(row) > 1);
  const header = fullHeader ?? rows.slice(0, 5).find((row) => namedColumns(row) === 1);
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
  const body = header ? rows.slice(rows.indexOf(header) + 1) : rows;
  for (const [index, row] of body.entries()) {
    if (isBlank(row) || row.cells[0]?.startsWith('#') || namedColumns(row) > 1) continue;
    const { line } = row;
    const name = nameOf(row).toLowerCase();
    const previous = body[index - 1];

    if (SCENE_NAME.test(name)) {
      const scene = { name, description: cellOf(row, 'description'), mission: cellOf(row, 'mission') };
      if (!scenes.has(name)) scenes.set(name, scene);
      else {
        const message = `"${name}" is listed twice. Its first row counts.`;
        diagnostics.push({ severity: 'WARNING', code: 'LISTED_TWICE', message, line });
      }
    } else if (scenes.size === 0 && !header) {
      continue; // a title
    } else if (scenes.size > 0 && previous && isBlank(previous) && name.includes(' ')) {
      const message = 'The table seems to end above this line. The rest of the file is not read.';
      diagnostics.push({ severity: 'WARNING', code: 'STRAY_TEXT', message, line });
      break;
    } else {
      const message = `${JSON.stringify(nameOf(row).slice(0, 60))} is not a scene name: one word of Latin letters, digits and _.`;
      diagnostics.push({ severity: 'ERROR', code: 'BAD_ROW', message, line });
    }
  }

  // Prose has the odd one-word line too; a list is mostly names.
  if (scenes.size === 0 || (!fullHeader && diagnostics.length > scenes.size)) {
    const message =
      'It is no cutscene list: each row needs a scene name, then a tab, comma or semicolon and a description.';
    throw new InputError('BAD_LIST', message);
  }
  return { scenes: [...scenes.values()], hasHeader: fullHeader !== undefined, diagnostics };
}
