// Every action writes these, and each must cost the same after any number of changes.
import { RevisionKind, ValueField } from '../../../generated/prisma/enums.js';
import { AMONG, flag, integer, nullable, oneOf, select, selectWhere, text, write } from './statement.js';

const CHANGE_COLUMNS = 'number, summary, createdAt, undoes, undoneBy';
const CHANGE = {
  number: integer,
  summary: text,
  createdAt: text,
  undoes: nullable(integer),
  undoneBy: nullable(integer),
};

export const insertChange = select(
  'INSERT INTO Change (summary, createdAt, undoes, requestId) VALUES (?, ?, ?, ?) RETURNING number',
  {
    number: integer,
  },
);

export const setUndoneBy = write('UPDATE Change SET undoneBy = ? WHERE number = ?');

export const changesWhere = selectWhere(
  (where) => `SELECT ${CHANGE_COLUMNS} FROM Change WHERE ${where} ORDER BY number DESC LIMIT ?`,
  CHANGE,
);

export const changesOfCollectionWhere = selectWhere(
  (where) => `SELECT ${CHANGE_COLUMNS} FROM ChangedCollection JOIN Change ON number = changeNumber
    WHERE collectionName = ? AND ${where} ORDER BY changeNumber DESC LIMIT ?`,
  CHANGE,
);

export const collectionsOfChanges = select(
  `SELECT changeNumber, collectionName FROM ChangedCollection WHERE changeNumber ${AMONG} ORDER BY collectionName`,
  { changeNumber: integer, collectionName: text },
);

const REVISION_COLUMNS = `changeNumber, assetId, collectionName, Asset.kind AS assetKind, number, Revision.name, Revision.kind,
  hidesGame, linesDigest, parentNumber`;
const REVISION = {
  changeNumber: integer,
  assetId: integer,
  collectionName: text,
  assetKind: text,
  number: integer,
  name: text,
  kind: oneOf(RevisionKind),
  hidesGame: flag,
  linesDigest: nullable(text),
  parentNumber: nullable(integer),
};

export const revisionsOfChanges = select(
  `SELECT ${REVISION_COLUMNS} FROM Revision JOIN Asset ON id = assetId WHERE changeNumber ${AMONG} ORDER BY Revision.rowid`,
  REVISION,
);

/** Takes an asset's id, and the first and last number. */
export const revisionsBetween = select(
  `SELECT ${REVISION_COLUMNS} FROM Revision JOIN Asset ON id = assetId
   WHERE assetId = ? AND number BETWEEN ? AND ? ORDER BY number`,
  REVISION,
);

/** Takes an asset's id, a revision and how many. That revision, then the one that it was made from, and so on. */
export const lineageOf = select(
  `WITH RECURSIVE line (depth, assetId, number) AS (
     SELECT 0, ?, ? UNION ALL
     SELECT depth + 1, parentAssetId, parentNumber FROM line JOIN Revision USING (assetId, number) LIMIT ?
   )
   SELECT assetId, number, Revision.name, collectionName, summary
   FROM line JOIN Revision USING (assetId, number) JOIN Asset ON id = assetId ORDER BY depth`,
  { assetId: integer, number: integer, name: text, collectionName: text, summary: text },
);

export const differencesOfRevision = select(
  'SELECT differences, summary, createdAt, changeNumber FROM Revision WHERE assetId = ? AND number = ?',
  { differences: text, summary: text, createdAt: text, changeNumber: integer },
);

/** Takes an asset's id, the change to stay below, and how many. */
export const latestChangesOfAsset = select(
  'SELECT changeNumber FROM Revision WHERE assetId = ? AND changeNumber < ? ORDER BY number DESC LIMIT ?',
  { changeNumber: integer },
);

/** Takes a key, a text's id, the change to stay below, and how many. */
export const latestEditsOfKey = select(
  `SELECT number, changeNumber FROM LineEdit JOIN Revision USING (assetId, number)
   WHERE key = ? AND assetId = ? AND changeNumber < ? ORDER BY LineEdit.number DESC LIMIT ?`,
  { number: integer, changeNumber: integer },
);

const VALUE_EDIT = {
  changeNumber: integer,
  scope: text,
  field: oneOf(ValueField),
  subject: text,
  before: nullable(text),
  after: nullable(text),
};

export const valueEditsWhere = selectWhere(
  (where) =>
    `SELECT changeNumber, scope, field, subject, "before", "after" FROM ValueEdit WHERE ${where} ORDER BY id DESC LIMIT ?`,
  VALUE_EDIT,
);

export const notesWhere = selectWhere(
  (where) => `SELECT scope, field, subject, value FROM Note WHERE ${where} ORDER BY field, subject`,
  { scope: text, field: oneOf(ValueField), subject: text, value: text },
);

export const deleteNote = write('DELETE FROM Note WHERE scope = ? AND field = ? AND subject = ?');

/** Those whose collections have all been erased. */
export const deleteEmptyChanges = write(
  'DELETE FROM Change WHERE NOT EXISTS (SELECT 1 FROM ChangedCollection WHERE changeNumber = number)',
);
