import { concatUint8Arrays } from 'uint8array-extras';
import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { chunk, uint32, zeroPadded } from '../binary/bytes.js';
import { nameField } from '../binary/names.js';
import {
  type Gxt,
  type GxtTable,
  type GxtLayout,
  HEADER_VERSION,
  isHashed,
  MAIN_TABLE,
  NAME_WIDTH,
  TABLE_LIST_RECORD_SIZE,
} from './document.js';
import { LAYOUTS } from './layouts.js';

/** Lays out a file. The keys and strings of each table are copied as they are. */
export function printGxt({
  layout,
  characterSize,
  hasTableList,
  tables,
}: Omit<Gxt, 'diagnostics'>): Uint8Array {
  const header = Uint8Array.from(isHashed(layout) ? [HEADER_VERSION, 0, 8 * characterSize, 0] : []);
  const bodies = tables.map((table, index) => {
    const body = printTable(table);
    return index === tables.length - 1 ? body : zeroPadded(body, 4);
  });

  let offset = header.length + 8 + tables.length * TABLE_LIST_RECORD_SIZE;
  const records = tables.flatMap(({ name }, index) => {
    const record = [nameField(name, NAME_WIDTH), uint32(offset)];
    offset += bodies[index]?.length ?? 0;
    return record;
  });
  refuseOversize(offset, LIMITS.gxtBytes, 'a GXT file');
  return concatUint8Arrays([
    header,
    ...(hasTableList ? [chunk('TABL', concatUint8Arrays(records))] : []),
    ...bodies,
  ]);
}

function printTable({ name, keys, strings }: GxtTable): Uint8Array {
  const repeatedName = name.toUpperCase() === MAIN_TABLE ? [] : [nameField(name, NAME_WIDTH)];
  return concatUint8Arrays([...repeatedName, chunk('TKEY', keys), chunk('TDAT', strings)]);
}

/** Adds a table where the games' own files have it: MAIN first, then by name. */
export function withTable(layout: GxtLayout, tables: GxtTable[], table: GxtTable): GxtTable[] {
  const { maxTables = Infinity } = LAYOUTS[layout];
  if (tables.length >= maxTables) {
    throw new InputError(
      'GXT_TOO_MANY_TABLES',
      `There is no room for the table ${table.name}: ${GAMES[layout].title} takes ${maxTables}.`,
    );
  }
  if (table.name === MAIN_TABLE) return [table, ...tables];
  const next = tables.findIndex(({ name }) => name !== MAIN_TABLE && name > table.name);
  return tables.toSpliced(next < 0 ? tables.length : next, 0, table);
}
