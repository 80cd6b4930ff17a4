// What came in or went out. Prisma cannot ask for the latest row of each group among those whose change stands.
import { ArchiveRole } from '../../../generated/prisma/enums.js';
import { AMONG, flag, integer, nullable, oneOf, select, selectWhere, text, write } from './statement.js';

const STANDS = 'NOT EXISTS (SELECT 1 FROM Change WHERE number = changeNumber AND undoneBy IS NOT NULL)';

/** The ids of the archives that count, in a list of collections. */
export const CURRENT_ARCHIVES = `SELECT max(id) FROM Archive WHERE collectionName ${AMONG} AND ${STANDS}
  GROUP BY collectionName, path`;

/** The latest first. */
export const archivesOfCollections = select(
  `SELECT id, collectionName, path, version, role, digest,
     NOT EXISTS (SELECT 1 FROM ArchiveEntry WHERE archiveId = id) AS isEmpty,
     version = 3 AND role = 'CUTSCENES' AND EXISTS (
       SELECT 1 FROM ArchiveEntry WHERE archiveId = id AND lowerName LIKE '%.wad') AS hasWads
   FROM Archive WHERE id IN (${CURRENT_ARCHIVES}) ORDER BY id DESC`,
  {
    id: integer,
    collectionName: text,
    path: text,
    version: integer,
    role: oneOf(ArchiveRole),
    digest: text,
    isEmpty: flag,
    hasWads: flag,
  },
);

export const entriesNamed = select(
  `SELECT lowerName FROM ArchiveEntry WHERE lowerName ${AMONG} AND +archiveId IN (${CURRENT_ARCHIVES}) LIMIT 1`,
  { lowerName: text },
);

export const keptEntriesOfArchive = select(
  `SELECT name, coalesce(slot, lowerName) AS slot, size, sha256, slot IS NOT NULL AS isSceneFile FROM ArchiveEntry
   WHERE archiveId = ? AND sha256 IS NOT NULL ORDER BY position`,
  { name: text, slot: text, size: integer, sha256: text, isSceneFile: flag },
);

export const insertArchive = select(
  'INSERT INTO Archive (collectionName, path, version, role, digest, changeNumber) VALUES (?, ?, ?, ?, ?, ?) RETURNING id',
  { id: integer },
);

/** Oldest first. */
export const gameFilesWhere = selectWhere(
  (where) =>
    `SELECT kind, assetName, name, slot, size, sha256 FROM GameFile WHERE ${where} AND ${STANDS} ORDER BY id`,
  { kind: text, assetName: text, name: text, slot: text, size: integer, sha256: text },
);

/** Oldest first. A removed collection's paths wait for it to come back. */
export const allKnownPaths = select(
  `SELECT address, collectionName, sha256, exported FROM KnownPath JOIN Collection ON name = collectionName
   WHERE removedAt IS NULL AND ${STANDS} ORDER BY id`,
  { address: text, collectionName: text, sha256: nullable(text), exported: flag },
);

/** The last mod whose export held a file with this mark. A removed one counts, since its work may live on in another. */
export const shippersOf = select(
  `SELECT collectionName FROM Exchange WHERE kind = 'SHIPPED' AND mark = ? ORDER BY id DESC LIMIT 1`,
  { collectionName: text },
);

/** The latest first. */
export const exchangesWhere = selectWhere(
  (
    where,
  ) => `SELECT collectionName, mark, address, sha256, exported, changeNumber FROM Exchange JOIN Collection ON name = collectionName
    WHERE kind = ? AND ${where} AND removedAt IS NULL AND ${STANDS} ORDER BY id DESC`,
  {
    collectionName: text,
    mark: text,
    address: nullable(text),
    sha256: nullable(text),
    exported: flag,
    changeNumber: nullable(integer),
  },
);

export const forgetSheet = write("DELETE FROM Exchange WHERE kind = 'SHEET' AND mark = ?");

/** Takes a hash, a slot and a collection. `isImport` is set where an import brought these very bytes. */
export const revisionsHolding = select(
  `SELECT Revision.kind = 'IMPORT' AND NOT EXISTS (
     SELECT 1 FROM RevisionFile AS earlier
     WHERE (earlier.assetId, earlier.number, earlier.slot, earlier.sha256) = (file.assetId, file.number - 1, file.slot, file.sha256)
   ) AS isImport
   FROM RevisionFile AS file JOIN Revision USING (assetId, number) JOIN Asset ON id = assetId
   WHERE sha256 = ? AND slot = ? AND +collectionName = ? AND ${STANDS} ORDER BY isImport DESC LIMIT 1`,
  { isImport: flag },
);
