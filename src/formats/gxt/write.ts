import { concatUint8Arrays } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { type GxtTable, type HashedLayout, MAIN_TABLE } from './document.js';
import { encodeString } from './encode.js';
import { WESTERN_FONTS } from './fonts.js';
import { hashKey } from './hash.js';
import { LAYOUTS } from './layouts.js';
import { newTableName, refuseBadKey } from './names.js';
import { printGxt, withTable } from './print.js';
import { inSearchOrder, stringBytes, tableOf } from './table.js';

/**
 * Writes a PC text file in the western font, from the texts of each table by key. MAIN is added if absent.
 *
 * @example writeGxt('GTA4', { FERRY: { FERRY_1: '~z~Mind the ramp.' } })
 */
export function writeGxt(game: HashedLayout, tables: Record<string, Record<string, string>>): Uint8Array {
  let written: GxtTable[] = [];
  for (const [name, texts] of Object.entries(tables)) {
    const table = buildTable(game, newTableName(name), texts);
    if (written.some((other) => other.name === table.name)) {
      throw new InputError(
        'DUPLICATE_NAME',
        `Two tables are named ${table.name}; letter case does not count.`,
      );
    }
    written = withTable(game, written, table);
  }
  if (written[0]?.name !== MAIN_TABLE) written = withTable(game, written, buildTable(game, MAIN_TABLE, {}));
  return printGxt({
    layout: game,
    characterSize: LAYOUTS[game].characterSize,
    hasTableList: true,
    tables: written,
  });
}

function buildTable(game: HashedLayout, name: string, texts: Record<string, string>): GxtTable {
  const keysByHash = new Map<number, string>();
  const strings: Uint8Array[] = [];
  let size = 0;
  const keys = Object.entries(texts).map(([key, text]) => {
    refuseBadKey(key);
    const hash = hashKey(game, key);
    const rival = keysByHash.get(hash);
    if (rival !== undefined) {
      throw new InputError(
        'DUPLICATE_NAME',
        `The keys ${rival} and ${key} of table ${name} have the same hash, so the game cannot tell them apart. Rename one.`,
      );
    }
    keysByHash.set(hash, key);

    const bytes = stringBytes(encodeString(WESTERN_FONTS[game], text), LAYOUTS[game].characterSize);
    strings.push(bytes);
    size += bytes.length;
    return { offset: size - bytes.length, id: hash };
  });
  return tableOf(game, name, inSearchOrder(keys), concatUint8Arrays(strings));
}
