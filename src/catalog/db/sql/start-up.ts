// Every command asks these. Prisma's first query costs more than all the rest of `cutscenes uses`.
import { flag, select, type Statement } from './statement.js';

const whether = (query: string): Statement<boolean> => {
  const statement = select(`SELECT EXISTS (${query}) AS found`, { found: flag });
  return (db, ...values) => statement(db, ...values)[0]?.found ?? false;
};

export const hasNotes = whether('SELECT 1 FROM Note');
export const hasRevisions = whether('SELECT 1 FROM Revision');
export const hasStaleAssets = whether('SELECT 1 FROM Asset WHERE indexVersion < ?1 OR indexVersion > ?1');
