import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { uint32At } from '../binary/bytes.js';
import { Findings } from '../binary/findings.js';
import { type Gxt, type GxtTable, keyRecordSize } from './document.js';
import { LAYOUTS } from './layouts.js';
import { isInStrings, isSortedByHash } from './table.js';

type Tables = Omit<Gxt, 'diagnostics'>;

/** Faults that cost some strings, not the file. */
export function checkTables(gxt: Tables): Diagnostic[] {
  const findings = new Findings();
  for (const table of gxt.tables) {
    const strays = countStrayKeys(gxt, table);
    if (strays > 0) {
      findings.add(
        'WARNING',
        'GXT_STRING_OUTSIDE',
        `In table ${table.name}, ${strays} of ${table.keyCount} keys point at no string, and are left out.`,
      );
    }
    if (LAYOUTS[gxt.layout].needsHashOrder && !isSortedByHash(table)) {
      findings.add(
        'WARNING',
        'GXT_KEYS_UNSORTED',
        `The keys of table ${table.name} are not in hash order, so the game will not find some of them.`,
      );
    }
  }
  const { maxTables = Infinity } = LAYOUTS[gxt.layout];
  if (gxt.tables.length > maxTables) {
    findings.add(
      'WARNING',
      'GXT_TOO_MANY_TABLES',
      `It has ${gxt.tables.length} tables; ${GAMES[gxt.layout].title} has room for ${maxTables}.`,
    );
  }
  return findings.diagnostics();
}

export function countStrayKeys({ layout, characterSize }: Tables, table: GxtTable): number {
  const recordSize = keyRecordSize(layout);
  let strays = 0;
  for (let record = 0; record < table.keys.length; record += recordSize) {
    if (!isInStrings(table, uint32At(table.keys, record), characterSize)) strays++;
  }
  return strays;
}
