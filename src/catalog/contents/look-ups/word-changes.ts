import { groupBy } from '../../../core/group-by.js';
import { gxtFile } from '../../../kinds/gxt.js';
import type { Db } from '../../db/store.js';

/** One revision of a collection's text. */
export interface TextRevision {
  collection: string;
  language: string;
  revision: number;
  createdAt: string;
  summary: string;
  /** What differs, by key in upper case. */
  changes: Map<string, string[]>;
}

/** Newest first. */
export async function textRevisionsOf({ prisma }: Db, collections: string[]): Promise<TextRevision[]> {
  const rows = await prisma.revision.findMany({
    where: { asset: { kind: gxtFile.assetKind, collectionName: { in: collections } } },
    include: {
      asset: { select: { collectionName: true, name: true } },
      lines: { select: { key: true, table: true } },
    },
    orderBy: [{ createdAt: 'desc' }, { number: 'desc' }],
  });
  return rows.map(({ asset, number, createdAt, summary, lines, ...row }) => {
    // Each opens with its key.
    const changes = new Map(
      groupBy(JSON.parse(row.changes) as string[], (words) => (words.split(' ')[0] ?? '').toUpperCase()),
    );
    // A revision of hundreds of lines keeps the words of only the first.
    for (const { key, table } of lines)
      if (!changes.has(key)) changes.set(key, [`${key} in ${table} changed`]);
    return {
      collection: asset.collectionName,
      language: asset.name,
      revision: number,
      createdAt,
      summary,
      changes,
    };
  });
}
