// An import runs these for every scene, and an edit waits on them. A call through Prisma costs some twenty times as much.
import { AMONG, flag, integer, nullable, select, text, write } from './statement.js';

const ASSET_COLUMNS = 'id, collectionName, kind, name, revision, deleted';
const ASSET = { id: integer, collectionName: text, kind: text, name: text, revision: integer, deleted: flag };
const FILE = { name: text, slot: text, size: integer, sha256: text };

export const assetNamed = select(
  `SELECT ${ASSET_COLUMNS} FROM Asset WHERE collectionName = ? AND kind = ? AND name = ?`,
  ASSET,
);

export const insertAsset = select(
  `INSERT INTO Asset (collectionName, kind, name) VALUES (?, ?, ?) RETURNING ${ASSET_COLUMNS}`,
  ASSET,
);

export const advanceAsset = write('UPDATE Asset SET name = ?, revision = ?, deleted = ? WHERE id = ?');

export const filesOfRevision = select(
  'SELECT name, slot, size, sha256 FROM RevisionFile WHERE assetId = ? AND number = ?',
  FILE,
);

/** Takes pairs of an asset's id and a number. Prisma would make one OR of each. */
export const filesOfRevisionPairs = select(
  `SELECT wanted.key AS position, name, slot, size, sha256 FROM json_each(?) AS wanted
   JOIN RevisionFile ON assetId = wanted.value->>0 AND number = wanted.value->>1`,
  { position: integer, ...FILE },
);

/** The scenes to which these bytes came by an import, in a collection's slot. */
export const arrivalsOf = select(
  `SELECT DISTINCT assetId FROM RevisionFile AS file JOIN Revision USING (assetId, number) JOIN Asset ON id = assetId
   WHERE sha256 = ? AND slot = ? AND +collectionName = ? AND Revision.kind = 'IMPORT' AND NOT EXISTS (
     SELECT 1 FROM RevisionFile AS earlier
     WHERE (earlier.assetId, earlier.number, earlier.slot, earlier.sha256) = (file.assetId, file.number - 1, file.slot, file.sha256))`,
  { assetId: integer },
);

const HELD_FILES = `SELECT Asset.id AS assetId, Asset.name AS assetName, collectionName AS collection, hidesGame,
    Revision.kind = 'IMPORT' AS isImported, EXISTS (SELECT 1 FROM Scene WHERE Scene.assetId = Asset.id) AS inScene,
    file.name, slot, size, sha256
  FROM Asset JOIN Revision ON (Revision.assetId, Revision.number) = (Asset.id, revision)
  LEFT JOIN RevisionFile AS file ON (file.assetId, file.number) = (Asset.id, revision)
  WHERE collectionName ${AMONG} AND Asset.kind = ?`;
const HELD_FILE = {
  assetId: integer,
  assetName: text,
  collection: text,
  hidesGame: flag,
  isImported: flag,
  inScene: flag,
  name: nullable(text),
  slot: nullable(text),
  size: nullable(integer),
  sha256: nullable(text),
};

export const filesHeldBy = select(`${HELD_FILES} ORDER BY slot`, HELD_FILE);
export const filesHeldUnderNames = select(`${HELD_FILES} AND Asset.name ${AMONG} ORDER BY slot`, HELD_FILE);

export const textsHeldBy = select(
  `SELECT id AS assetId, collectionName AS collection, Asset.name AS language, revision, file.name, sha256, linesDigest
   FROM Asset JOIN Revision ON (Revision.assetId, Revision.number) = (id, revision)
   LEFT JOIN RevisionFile AS file ON (file.assetId, file.number) = (id, revision)
   WHERE collectionName ${AMONG} AND Asset.kind = 'GXT' ORDER BY language`,
  {
    assetId: integer,
    collection: text,
    language: text,
    revision: integer,
    name: nullable(text),
    sha256: nullable(text),
    linesDigest: nullable(text),
  },
);

/** A translation has thousands. With `max`, SQLite takes the other columns from the same row. */
export const latestLineEdits = select(
  'SELECT "table", key, codes, max(number) AS number FROM LineEdit WHERE assetId = ? AND number <= ? GROUP BY "table", key',
  { table: text, key: text, codes: nullable(text), number: integer },
);

export const markBorrowersStale = write(
  `UPDATE Asset SET indexVersion = 0 WHERE kind = 'SCENE' AND name = ?
   AND collectionName IN (SELECT name FROM Collection WHERE base = ?)`,
);

/** One for each entry of a game's archives. */
export const allKnownPaths = select('SELECT address, collectionName, sha256, exported FROM KnownPath', {
  address: text,
  collectionName: text,
  sha256: nullable(text),
  exported: flag,
});

/** An import asks once for each of a game's hundreds of `.wad` files. */
export const filesWithFact = select(
  `SELECT sha256 FROM Fact JOIN Asset ON id = Fact.assetId
   JOIN RevisionFile AS file ON (file.assetId, file.number) = (id, revision) WHERE type = ? AND key = ? LIMIT 1`,
  { sha256: text },
);

/** The rules ask for each section of a scene, and cannot wait. */
export const factsOfFile = select(
  `SELECT collectionName, value FROM Asset JOIN Fact ON assetId = id
   WHERE collectionName ${AMONG} AND kind = ? AND name = ? AND +type = ?`,
  { collectionName: text, value: text },
);
