/** The part of a catalog that may be shown to others. */
export interface Excerpt {
  /** Without it, the games and the demo: no mod, and no .x files. */
  collections?: readonly string[];
  withFiles?: boolean;
}

const quoted = (name: string): string => `'${name.replaceAll("'", "''")}'`;

/**
 * Temporary views that take the place of their tables on one connection, so that no query there can let another
 * collection slip out. A mod keeps the files and words that it takes from a game which is not shown.
 */
export function viewsOf({ collections }: Excerpt): string {
  const isGame = 'game IS NOT NULL AND base IS NULL';
  const SHOWN = '(SELECT name FROM temp.Collection)';
  return Object.entries({
    Collection: `removedAt IS NULL AND (${collections ? `name IN (${collections.map(quoted).join()})` : `demo OR ${isGame}`})`,
    Asset: `collectionName IN ${SHOWN} OR collectionName IN (SELECT name FROM main.Collection WHERE ${isGame} AND removedAt IS NULL)`,
    Scene: `collectionName IN ${SHOWN}`,
    AnimationFile: `collectionName IN ${SHOWN}`,
    SearchEntry: `(SELECT collectionName FROM main.Asset WHERE id = own.assetId) IN ${SHOWN}`,
    CastMember: 'EXISTS (SELECT 1 FROM temp.Scene WHERE assetId = own.sceneId)',
    Model: 'EXISTS (SELECT 1 FROM temp.CastMember WHERE modelName = own.name)',
    Change: `NOT EXISTS (SELECT 1 FROM main.ChangedCollection WHERE changeNumber = own.number AND collectionName NOT IN ${SHOWN})`,
  })
    .map(
      ([table, condition]) =>
        `CREATE TEMP VIEW "${table}" AS SELECT * FROM main."${table}" AS own WHERE ${condition};`,
    )
    .join('\n');
}
