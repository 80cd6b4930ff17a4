// What went out or came in whole: a mod's folder or a sheet. When it comes back, it is compared with this.
import { deflateSync, inflateSync } from 'node:zlib';
import type { ExchangeKind } from '../../generated/prisma/enums.js';
import { keepBlob, readBlob, sha256Of } from '../db/blobs.js';
import { insertRows } from '../db/sql/insert-rows.js';
import { exchangesWhere } from '../db/sql/records.js';
import type { Db } from '../db/store.js';

export interface NewExchange {
  collectionName: string;
  kind: ExchangeKind;
  mark: string;
  address?: string | null;
  /** As JSON. */
  contents?: string;
  exported: boolean;
}

export type Exchange = ReturnType<typeof exchangesWhere>[number];

const packed = (contents: string): Uint8Array => deflateSync(contents, { level: 1 });

/** The hash that an exchange with these contents has. */
export const hashOfContents = (contents: string): string => sha256Of(packed(contents));

/** The latest first. */
export function exchangesOf(
  db: Db,
  kind: ExchangeKind,
  filter: { collectionName?: string; mark?: string },
): Exchange[] {
  const { collectionName, mark } = filter;
  return exchangesWhere(
    db,
    [
      collectionName !== undefined && ['collectionName = ?', collectionName],
      mark !== undefined && ['mark = ?', mark],
    ],
    { before: [kind] },
  );
}

export function contentsOfExchange({ sql }: Db, { sha256 }: Exchange): unknown {
  return sha256 === null ? null : JSON.parse(inflateSync(readBlob(sql, sha256)).toString());
}

/** With a change's number, it is known only while that change stands. */
export function rememberExchange(tx: Db, exchange: NewExchange, changeNumber: number | null): void {
  const { collectionName, kind, mark, address = null, contents, exported } = exchange;
  const sha256 = contents === undefined ? null : keepBlob(tx.sql, collectionName, packed(contents));
  const [last] = exchangesOf(tx, kind, { collectionName }).filter(
    (old) => old.address === address && (address !== null || old.mark === mark),
  );
  if (last?.mark === mark && last.sha256 === sha256 && (last.exported || !exported)) return;
  insertRows(tx.sql, 'Exchange', [{ collectionName, kind, mark, address, sha256, exported, changeNumber }]);
}
