import { type Game, GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { tagAt, uint16At, uint32At } from '../binary/bytes.js';
import { Cursor } from '../binary/cursor.js';
import { checkTables } from './check.js';
import {
  type Gxt,
  type GxtLayout,
  type GxtTable,
  type HashedLayout,
  HEADER_VERSION,
  isHashed,
  keyRecordSize,
  MAIN_TABLE,
  NAME_WIDTH,
  TABLE_LIST_RECORD_SIZE,
} from './document.js';
import { LIBERTY_CITY_STORIES_FONT } from './fonts.js';
import { hashKey } from './hash.js';
import { LAYOUTS } from './layouts.js';

/** Far beyond the games' own. Without it, a file of empty tables could fill the memory. */
const MAX_TABLES = 65_535;

/** A key that the game's own MAIN table holds. */
const TELLTALE_KEYS = [
  ['SAN_ANDREAS', 'MOBRING'],
  ['GTA4', 'MO_OFF'],
] as const;

/**
 * San Andreas and GTA IV share one header, so this goes by what their PC versions ship: 8 bits to a
 * character in the first, 16 in the second. `readGxt` sees the keys too, and may know better.
 */
export function gxtLayout(head: Uint8Array): GxtLayout | null {
  if (tagAt(head, 0) === 'TKEY') return 'GTA3';
  if (tagAt(head, 0) === 'TABL') return 'VICE_CITY';
  if (!['TABL', 'TKEY'].includes(tagAt(head, 4))) return null;
  if (uint16At(head, 0) !== HEADER_VERSION) return null;
  const bits = uint16At(head, 2);
  if (bits === 8) return 'SAN_ANDREAS';
  return bits === 16 ? 'GTA4' : null;
}

/** `game` settles whether a file is of San Andreas or GTA IV. It never overrules the other layouts. */
export function readGxt(bytes: Uint8Array, game?: Game): Gxt {
  refuseOversize(bytes.length, LIMITS.gxtBytes, 'a GXT file');
  const likely = gxtLayout(bytes);
  if (!likely) throw new InputError('NOT_A_GXT', 'It does not start with TABL or TKEY, as a GXT file does.');

  const cursor = new Cursor(bytes, 'GXT', isHashed(likely) ? 4 : 0);
  const hasTableList = tagAt(bytes, cursor.offset) === 'TABL';
  const tables = hasTableList ? readListedTables(cursor, likely) : [readTable(cursor, likely, MAIN_TABLE)];
  const stated = game && GAMES[game].text;
  const layout = isHashed(likely) ? (hashedLayoutOf(stated?.layout, tables[0]) ?? likely) : likely;
  const gxt = { layout, characterSize: LAYOUTS[likely].characterSize, hasTableList, tables } as const;
  const isStories = stated?.font === 'stories' && layout === stated.layout;
  return {
    ...gxt,
    ...(isStories && { stockFont: LIBERTY_CITY_STORIES_FONT }),
    diagnostics: checkTables(gxt),
  };
}

function hashedLayoutOf(stated: GxtLayout | undefined, main: GxtTable | undefined): HashedLayout | undefined {
  if (stated && isHashed(stated)) return stated;
  return main && TELLTALE_KEYS.find(([layout, key]) => holdsHash(main, hashKey(layout, key)))?.[0];
}

function holdsHash({ keys }: GxtTable, hash: number): boolean {
  for (let offset = 4; offset < keys.length; offset += 8) {
    if (uint32At(keys, offset) === hash) return true;
  }
  return false;
}

/** TABL = (name[8], u32 offset)* */
function readListedTables(cursor: Cursor, layout: GxtLayout): GxtTable[] {
  // The game rounds down, and some tools state a size that is a few bytes too large.
  const count = Math.floor(cursor.chunk('TABL').size / TABLE_LIST_RECORD_SIZE);
  cursor.take(count * TABLE_LIST_RECORD_SIZE, 'the TABL chunk');
  if (count > MAX_TABLES) {
    throw new InputError('TOO_LARGE', `It lists ${count} tables; the limit for a GXT file is ${MAX_TABLES}.`);
  }
  const list = new Cursor(cursor.bytes, 'GXT', cursor.offset - count * TABLE_LIST_RECORD_SIZE);
  let claimed = 0;
  return Array.from({ length: count }, () => {
    const name = list.name(NAME_WIDTH, 'a table name');
    cursor.offset = list.uint32('a table offset');
    // Every table but MAIN repeats its name. A name such as TKEY1 must not pass for the tag.
    const startsWithKeys = tagAt(cursor.bytes, cursor.offset) === 'TKEY' && !name.startsWith('TKEY');
    if (!startsWithKeys) cursor.take(NAME_WIDTH, `table ${name}`);

    const table = readTable(cursor, layout, name);
    claimed += table.keys.length + table.strings.length;
    if (claimed > cursor.bytes.length)
      throw cursor.damaged(list.offset - 4, `table ${name} overlaps another`);
    return table;
  });
}

/** table = TKEY TDAT */
function readTable(cursor: Cursor, layout: GxtLayout, name: string): GxtTable {
  const keys = readRecords(cursor, 'TKEY', keyRecordSize(layout));
  const strings = readRecords(cursor, 'TDAT', 1);
  return { name, keyCount: keys.length / keyRecordSize(layout), keys, strings };
}

function readRecords(cursor: Cursor, tag: string, recordSize: number): Uint8Array {
  const { size } = cursor.chunk(tag);
  if (size % recordSize !== 0) {
    throw cursor.damaged(
      cursor.offset - 4,
      `${tag} takes ${size} bytes, but its records take ${recordSize} each`,
    );
  }
  return cursor.bytes.subarray(cursor.take(size, `the ${tag} chunk`), cursor.offset);
}
