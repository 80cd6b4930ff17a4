import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requireCollection } from '../contents/collections.js';
import { Store } from '../db/store.js';
import { copyInto } from './backup.js';

/**
 * Runs `work` on a passing copy of the catalog in which only these collections show, so that no query can let another
 * slip out. Nothing is indexed again: a mod keeps the words and titles that it takes from its game.
 */
export async function withOnlyCollections<T>(
  store: Store,
  names: readonly string[],
  work: (store: Store) => Promise<T>,
): Promise<T> {
  for (const name of names) requireCollection(store.reader, name);
  const folder = mkdtempSync(join(tmpdir(), 'cutscenes-'));
  let copy: Store | undefined;
  try {
    copyInto(store.reader.sql.file, join(folder, 'catalog.db'));
    copy = await Store.open(join(folder, 'catalog.db'));
    await copy.write(async ({ prisma }) => {
      const hidden = { collectionName: { notIn: [...names] } };
      await prisma.scene.deleteMany({ where: hidden });
      await prisma.animationFile.deleteMany({ where: hidden });
      await prisma.searchEntry.deleteMany({ where: { asset: hidden } });
      await prisma.model.deleteMany({ where: { cast: { none: {} } } });
      await prisma.collection.updateMany({
        where: { name: hidden.collectionName },
        data: { removedAt: new Date().toISOString() },
      });
    });
    return await work(copy);
  } finally {
    await copy?.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
