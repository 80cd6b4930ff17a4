import type { Db, Store } from '../db/store.js';
import { eraseCollection } from './collections.js';

/** Whether anything but the demo has files. */
export async function hasOwnFiles({ prisma }: Db): Promise<boolean> {
  return (
    (await prisma.asset.findFirst({
      where: { revision: { gt: 0 }, collection: { demo: false, removedAt: null } },
    })) !== null
  );
}

/** Once the user has files, removes the demo's collections, but none that holds the user's work or that a copy stands on. Gives their names. */
export async function retireDemo(store: Store): Promise<string[]> {
  if ((await store.reader.prisma.collection.count({ where: { demo: true } })) === 0) return [];
  return store.write(async (tx) => {
    if (!(await hasOwnFiles(tx))) return [];
    const untouched = await tx.prisma.collection.findMany({
      where: {
        demo: true,
        kept: false,
        changes: { none: { change: { summary: { not: 'import' } } } },
      },
    });
    const retired = [];
    for (const collection of untouched) {
      if ((await tx.prisma.collection.count({ where: { base: collection.name } })) > 0) continue;
      await eraseCollection(tx, collection);
      retired.push(collection.name);
    }
    return retired;
  });
}
