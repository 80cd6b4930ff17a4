// An import runs these for every scene, and an edit waits on them. A call through Prisma costs some twenty times as much.
import { AMONG, flag, integer, nullable, select, text, write } from './statement.js';

const ASSET_COLUMNS = 'id, collectionName, kind, name, revision, deleted';
const ASSET = { id: integer, collectionName: text, kind: text, name: text, revision: integer, deleted: flag };
const FILE = { name: text, slot: text, size: integer, sha256: text };
const PLACE_IN_MOD = {
  path: nullable(text),
  base: nullable(text),
  laidOver: nullable(text),
  awaitsGame: flag,
};

/** A file that awaited its game was made from the first that the game had in its slot. */
const madeFrom = (column: string): string => `iif(awaitsGame, (
    SELECT sha256 FROM GameFile WHERE (GameFile.kind, GameFile.slot) = (Asset.kind, file.slot)
      AND GameFile.collectionName = (SELECT base FROM Collection WHERE name = Asset.collectionName)
    ORDER BY GameFile.id LIMIT 1), ${column}) AS ${column}`;
const PLACE_COLUMNS = `path, ${madeFrom('base')}, ${madeFrom('laidOver')}, coalesce(awaitsGame, false) AS awaitsGame`;

export const assetNamed = select(
  `SELECT ${ASSET_COLUMNS} FROM Asset WHERE collectionName = ? AND kind = ? AND name = ?`,
  ASSET,
);

export const insertAsset = select(
  `INSERT INTO Asset (collectionName, kind, name) VALUES (?, ?, ?) RETURNING ${ASSET_COLUMNS}`,
  ASSET,
);

export const advanceAsset = write('UPDATE Asset SET name = ?, revision = ?, deleted = ? WHERE id = ?');

export const assetWithId = select(`SELECT ${ASSET_COLUMNS} FROM Asset WHERE id = ?`, ASSET);

export const assetsOfCollection = select(
  `SELECT ${ASSET_COLUMNS} FROM Asset WHERE collectionName = ? ORDER BY kind, name`,
  ASSET,
);

export const deleteAsset = write('DELETE FROM Asset WHERE id = ?');

export const setListed = write('UPDATE Asset SET deleted = NOT ?, indexVersion = 0 WHERE id = ?');

export const filesOfRevision = select(
  `SELECT file.name, slot, size, sha256, ${PLACE_COLUMNS}
   FROM RevisionFile AS file JOIN Asset ON id = assetId WHERE assetId = ? AND number = ?`,
  { ...FILE, ...PLACE_IN_MOD },
);

/** Takes pairs of an asset's id and a number. Prisma would make one OR of each. */
export const filesOfRevisionPairs = select(
  `SELECT wanted.key AS position, name, slot, size, sha256 FROM json_each(?) AS wanted
   JOIN RevisionFile ON assetId = wanted.value->>0 AND number = wanted.value->>1`,
  { position: integer, ...FILE },
);

const HELD_FILES = `SELECT Asset.id AS assetId, Asset.name AS assetName, collectionName AS collection, hidesGame,
    file.name, slot, size, sha256, ${PLACE_COLUMNS}
  FROM Asset JOIN Revision ON (Revision.assetId, Revision.number) = (Asset.id, revision)
  LEFT JOIN RevisionFile AS file ON (file.assetId, file.number) = (Asset.id, revision)
  WHERE collectionName ${AMONG} AND Asset.kind = ?`;
const HELD_FILE = {
  assetId: integer,
  assetName: text,
  collection: text,
  hidesGame: flag,
  name: nullable(text),
  slot: nullable(text),
  size: nullable(integer),
  sha256: nullable(text),
  ...PLACE_IN_MOD,
};

export const filesHeldBy = select(`${HELD_FILES} ORDER BY slot`, HELD_FILE);
export const filesHeldUnderNames = select(`${HELD_FILES} AND Asset.name ${AMONG} ORDER BY slot`, HELD_FILE);

export const textsHeldBy = select(
  `SELECT id AS assetId, collectionName AS collection, Asset.name AS language, revision, linesDigest
   FROM Asset JOIN Revision ON (Revision.assetId, Revision.number) = (id, revision)
   WHERE collectionName ${AMONG} AND Asset.kind = 'GXT' ORDER BY language`,
  { assetId: integer, collection: text, language: text, revision: integer, linesDigest: nullable(text) },
);

const LINE = { table: text, key: text, codes: text, base: nullable(text) };

/** Those that stand at a revision. A translation has thousands, and few were replaced after a late revision. */
export const linesOfRevision = select(
  `SELECT "table", key, codes, base FROM LineEdit WHERE assetId = ?1 AND replacedIn IS NULL AND +number <= ?2 AND codes IS NOT NULL
   UNION ALL
   SELECT "table", key, codes, base FROM LineEdit WHERE assetId = ?1 AND replacedIn > ?2 AND +number <= ?2 AND codes IS NOT NULL`,
  LINE,
);

export const replaceLineEdit = write(
  'UPDATE LineEdit SET replacedIn = ? WHERE assetId = ? AND replacedIn IS NULL AND key = ? AND "table" = ?',
);

export const namedKeys = select(
  'SELECT DISTINCT lowerKey AS key FROM Subtitle UNION ALL SELECT DISTINCT key FROM LineEdit',
  {
    key: text,
  },
);

export const markBorrowersStale = write(
  `UPDATE Asset SET indexVersion = 0 WHERE kind = 'SCENE' AND name = ?
   AND collectionName IN (SELECT name FROM Collection WHERE base = ?)`,
);

/** An import asks once for each of a game's hundreds of `.wad` files. */
export const filesWithFact = select(
  `SELECT sha256 FROM Fact JOIN Asset ON id = Fact.assetId
   JOIN RevisionFile AS file ON (file.assetId, file.number) = (id, revision) WHERE type = ? AND key = ? LIMIT 1`,
  { sha256: text },
);

/** The rules ask for each section of a scene, and cannot wait. */
export const factsOfTypes = select(
  `SELECT collectionName, type, key, value FROM Fact JOIN Asset ON id = assetId
   WHERE type ${AMONG} AND collectionName ${AMONG}`,
  { collectionName: text, type: text, key: text, value: text },
);

export const factsOfFile = select(
  `SELECT collectionName, value FROM Asset JOIN Fact ON assetId = id
   WHERE collectionName ${AMONG} AND kind = ? AND name = ? AND +type = ?`,
  { collectionName: text, value: text },
);
