import { unzipSync } from 'fflate';
import type { CellValue } from 'hucre/xlsx';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { refuseTooMany, type TableRow } from './read-table.js';

export interface Tab {
  name: string;
  rows: TableRow[];
}

const ZIP = [0x50, 0x4b, 3, 4];
/** What holds an .xls, and an .xlsx that has a password. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];
const WORKSHEET = /worksheets\/[^/]+\.xml$/i;

const startsWith = (bytes: Uint8Array, mark: number[]): boolean =>
  mark.every((byte, at) => bytes[at] === byte);

export const isWorkbook = (bytes: Uint8Array): boolean =>
  startsWith(bytes, ZIP) || startsWith(bytes, COMPOUND_FILE);

/** Goes by the sizes that the ZIP declares, to which the reader then holds it. */
function refuseLargeWorkbook(bytes: Uint8Array): void {
  let [all, unstreamed] = [0, 0];
  unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (originalSize === 0 && size > 16) throw new Error('An entry declares no size.');
      all += originalSize;
      if (!WORKSHEET.test(name)) unstreamed += originalSize;
      return false;
    },
  });
  refuseOversize(all, LIMITS.workbookBytes, 'an unpacked workbook');
  refuseOversize(unstreamed, LIMITS.textBytes, 'the words and pictures of a workbook');
}

/** A time alone lies on the calendar's day zero, which is in 1899 or 1904. */
function textOfDate(date: Date): string {
  const [day = '', time = ''] = date.toISOString().split(/[TZ]/);
  return /^(1899-12-3.|1904-01-01)$/.test(day) ? time.replace(/\.000$/, '') : day;
}

function textOf(value: CellValue): string {
  if (value instanceof Date) return textOfDate(value);
  return typeof value === 'boolean'
    ? String(value).toUpperCase()
    : String(value ?? '')
        .replace(/\r\n?/g, '\n')
        .trim();
}

async function tabsOf(bytes: Uint8Array): Promise<Tab[]> {
  refuseLargeWorkbook(bytes);
  const { readXlsx, streamXlsxRows } = await import('hucre/xlsx');
  const tabs: Tab[] = [];
  await readXlsx(bytes, { sheets: ({ name }) => (tabs.push({ name, rows: [] }), false) });
  refuseTooMany(tabs.length, LIMITS.workbookTabs, 'tab');
  let [rowCount, cellCount] = [0, 0];
  for (const [sheet, { rows }] of tabs.entries()) {
    for await (const { index, values } of streamXlsxRows(bytes, { sheet })) {
      refuseTooMany((cellCount += values.length), LIMITS.sheetCells, 'cell');
      const cells = values.slice(0, values.findLastIndex((value) => value !== null) + 1).map(textOf);
      if (cells.length === 0) continue;
      refuseTooMany(rowCount++, LIMITS.sheetRows, 'row');
      rows.push({ cells, line: index + 1 });
    }
  }
  return tabs.filter(({ rows }) => rows.length > 0);
}

/** The tabs of an .xlsx that hold anything, with each cell as text. */
export async function readWorkbook(bytes: Uint8Array): Promise<Tab[]> {
  try {
    return await tabsOf(bytes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const message =
      'It is not an .xlsx workbook, or it is damaged or has a password. Save it as "Excel Workbook (.xlsx)", with no password.';
    throw new InputError('BAD_SHEET', message);
  }
}
