import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { discover } from '../disk/discover.js';
import { eraseCollection } from './changes/collections.js';
import { parseGame, X_COLLECTION } from './contents/collection-names.js';
import type { Db, Store } from './db/store.js';
import { importSources } from './import/import.js';
import { DEMO_FOLDER } from './contents/seed.js';

/** Whether anything but the demo has files. */
export async function hasOwnFiles({ prisma }: Db): Promise<boolean> {
  return (
    (await prisma.asset.findFirst({
      where: { revision: { gt: 0 }, collection: { demo: false, removedAt: null } },
    })) !== null
  );
}

/** Each folder of the demo is a collection, named for its game: demo-sa, demo-iv, demo-x. */
export async function importDemo(store: Store): Promise<void> {
  for (const name of readdirSync(DEMO_FOLDER)) {
    const suffix = name.replace('demo-', '');
    const game = suffix === X_COLLECTION ? undefined : parseGame(suffix);
    await store.write(({ prisma }) =>
      prisma.collection.upsert({
        where: { name },
        create: { name, game: game?.game, demo: true },
        update: {},
      }),
    );
    await importSources(store, discover([join(DEMO_FOLDER, name)]).sources, { into: name, game });
  }
}

/** Once the user has files, removes the demo's collections, but none that holds the user's work or that a copy stands on. */
export async function retireDemo(store: Store, importedInto: readonly string[]): Promise<void> {
  if ((await store.reader.prisma.collection.count({ where: { demo: true } })) === 0) return;
  await store.write(async (tx) => {
    await tx.prisma.collection.updateMany({
      where: { demo: true, name: { in: [...importedInto] } },
      data: { kept: true },
    });
    if (!(await hasOwnFiles(tx))) return;
    const untouched = await tx.prisma.collection.findMany({
      where: {
        demo: true,
        kept: false,
        assets: { none: { revisions: { some: { kind: { not: 'IMPORT' } } } } },
      },
    });
    for (const collection of untouched) {
      if ((await tx.prisma.collection.count({ where: { base: collection.name } })) === 0)
        await eraseCollection(tx, collection);
    }
  });
}
