import type { CellStyle } from 'hucre/xlsx';
import { needsGuard } from '../formats/table/cells.js';
import { type Cell, toCsv } from './csv.js';

export type SheetForm = 'csv' | 'xlsx';

export interface SheetColumn {
  heading: string;
  /** In characters. */
  width: number;
  /** It is not for people to change. */
  isMuted?: boolean;
}

export interface Sheet {
  /** Of the file, without its extension. */
  name: string;
  columns: SheetColumn[];
  rows: Cell[][];
}

/** A sheet or a subtitle file. */
export interface SheetFile {
  name: string;
  bytes: Uint8Array;
  /** Empty for a workbook. */
  text: string;
}

export const textFile = (name: string, text: string): SheetFile => ({
  name,
  text,
  bytes: new TextEncoder().encode(text),
});

/** Empty, but formatted, for the rows that a user adds. */
const SPARE_ROWS = 100;

function workbookValue(cell: Cell): string | number | null {
  if (typeof cell !== 'string') return cell ?? null;
  // Text needs no guard here, except what a reader would take for one, or for the format's own escape.
  const guarded = cell.startsWith("'") && needsGuard(cell) ? `'${cell}` : cell;
  return guarded.replace(/_(?=x[\dA-F]{4}_)/gi, '_x005F_');
}

/** Every cell has the format "text", so that nothing typed into it becomes a date or a formula. */
async function workbookOf({ columns, rows }: Sheet): Promise<Uint8Array> {
  const { writeXlsx } = await import('hucre/xlsx');
  const styleOf = ({ isMuted }: SheetColumn): CellStyle => ({
    numFmt: '@',
    alignment: { vertical: 'top', horizontal: isMuted ? 'fill' : 'left', wrapText: !isMuted },
    font: isMuted ? { color: { rgb: '808080' } } : undefined,
  });
  const spare = Array.from({ length: SPARE_ROWS }, () => columns.map(() => null));
  return writeXlsx({
    sheets: [
      {
        name: 'Sheet1',
        columns: columns.map((column) => ({ width: column.width, style: styleOf(column) })),
        rows: [columns.map(({ heading }) => heading), ...rows.map((row) => row.map(workbookValue)), ...spare],
        cells: new Map(
          columns.map(({ heading: value }, at) => [
            `0,${at}`,
            { value, style: { numFmt: '@', font: { bold: true } } },
          ]),
        ),
        freezePane: { rows: 1 },
      },
    ],
  });
}

export async function sheetFile(sheet: Sheet, form: SheetForm): Promise<SheetFile> {
  const name = `${sheet.name}.${form}`;
  if (form === 'xlsx') return { name, text: '', bytes: await workbookOf(sheet) };
  return textFile(
    name,
    toCsv(
      sheet.columns.map(({ heading }) => heading),
      sheet.rows,
    ),
  );
}
