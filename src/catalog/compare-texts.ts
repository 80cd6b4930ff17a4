import { shortened } from '../core/wording.js';
import { describeDifferences } from '../render/differences.js';
import { compareTexts } from '../scenes/compare/compare-texts.js';
import type { Collection } from './collections.js';
import { currentFiles } from './current-files.js';
import type { Db } from './database/store.js';
import { gxtOf } from './game-text.js';

export interface TextComparison {
  name: string;
  changes: string[];
}

// A translation changes every string of the game.
const MOST_CHANGES = 1000;

/** Those that subtitles use, and those that were set: the change of a `textSet` starts with its key. */
function knownKeys({ sql }: Db): string[] {
  return sql.jsonRows(`SELECT json_quote(lowerKey) AS row FROM Subtitle UNION
    SELECT json_quote(substr(changes->>0, 1, instr(changes->>0, ' ') - 1)) FROM Revision WHERE summary = 'textSet'`);
}

/** Each GXT that differs between two stacks of collections of the game of `collection`. */
export function differingTexts(
  db: Db,
  collection: Collection,
  from: string[],
  to: string[],
): TextComparison[] {
  const [was, is] = [currentFiles(db, from, 'GXT'), currentFiles(db, to, 'GXT')];
  return [...new Set([...was.keys(), ...is.keys()])].sort().flatMap((name) => {
    const [before, after] = [was.get(name), is.get(name)];
    if (!before || !after) return [{ name, changes: [`${name} ${after ? 'added' : 'removed'}`] }];
    if (before.sha256 === after.sha256) return [];

    const keys = knownKeys(db);
    const changes = describeDifferences(
      compareTexts(gxtOf(db, collection, before), gxtOf(db, collection, after), after.assetName, keys),
    );
    return changes.length > 0 ? [{ name, changes: shortened(changes, MOST_CHANGES) }] : [];
  });
}
