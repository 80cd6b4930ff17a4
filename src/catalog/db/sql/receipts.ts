// A command asks these before it loads Prisma.
import { integer, nullable, select, text } from './statement.js';

export const receiptFor = select('SELECT report FROM ImportReceipt WHERE request = ? AND stamp = ?', {
  report: text,
});

export const stateOfGames = select(
  `SELECT name, (SELECT max(changeNumber) FROM ChangedCollection WHERE collectionName = name) AS lastChange,
     (SELECT group_concat(path || stamps ORDER BY part) FROM GameFolder WHERE collectionName = name) AS folders
   FROM Collection WHERE base IS NULL AND NOT demo AND removedAt IS NULL ORDER BY name`,
  { name: text, lastChange: nullable(integer), folders: nullable(text) },
);

export const lastPathBelow = select('SELECT max(id) AS id FROM KnownPath WHERE instr(address, ?) = 1', {
  id: nullable(integer),
});
