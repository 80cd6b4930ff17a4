import { InputError, locatingErrors } from '../../core/input-error.js';
import type { Collection } from '../../generated/prisma/client.js';
import { requireRaisable } from '../../scenes/game-limits.js';
import { SCENE_KIND } from '../contents/assets.js';
import { requireCollectionName, stockGameOf } from '../contents/collection-names.js';
import { findCollection, refuseOtherGame, requireCollection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { indexing } from '../history/indexing/indexer.js';
import { markDependentsStale, markStale } from '../history/indexing/refresh.js';
import { deleteUnusedBlobs } from '../db/sql/blobs.js';

/** Removes a collection with its history, for good. Its files' bytes go too, unless another has them. */
export async function eraseCollection(tx: Db, { name, game, demo }: Collection): Promise<void> {
  if (demo && game) {
    // The demo's descriptions go with it, unless a scene elsewhere has the same name.
    const namesWhere = async (collectionName: string | { not: string }): Promise<string[]> =>
      (
        await tx.prisma.asset.findMany({
          where: { collectionName, kind: SCENE_KIND },
          select: { name: true },
        })
      ).map((asset) => asset.name);
    const elsewhere = new Set(await namesWhere({ not: name }));
    const names = (await namesWhere(name)).filter((own) => !elsewhere.has(own));
    await tx.prisma.sceneNote.deleteMany({ where: { game, name: { in: names } } });
  }
  await tx.prisma.collection.delete({ where: { name } });
  await tx.prisma.model.deleteMany({ where: { cast: { none: {} } } });
  deleteUnusedBlobs(tx);
}

/** The name that a removed collection had. */
export const formerNameOf = ({ name }: Collection): string => name.replace(/~\d+$/, '');

/** Newest first. */
export function removedCollections({ prisma }: Db): Promise<Collection[]> {
  return prisma.collection.findMany({
    where: { removedAt: { not: null } },
    orderBy: [{ removedAt: 'desc' }, { name: 'desc' }],
  });
}

/** Puts a collection out of sight, and leaves its name free. */
export async function removeCollection(tx: Db, name: string): Promise<void> {
  const collection = await requireCollection(tx, name);
  const collectionName = collection.name;
  const taken = new Set((await removedCollections(tx)).map((removed) => removed.name));
  let number = 1;
  while (taken.has(`${collectionName}~${number}`)) number++;

  await tx.prisma.knownPath.deleteMany({ where: { collectionName } });
  const data = { name: `${collectionName}~${number}`, removedAt: new Date().toISOString() };
  const removed = await tx.prisma.collection.update({ where: { name: collectionName }, data });
  const assets = await tx.prisma.asset.findMany({ where: { collectionName: removed.name } });
  await indexing(tx, async (indexer) => {
    for (const asset of assets) await indexer.reindex(asset, removed);
  });
  if (collection.game) await markDependentsStale(tx, collection);
}

/** Brings back the collection last removed under a name, or the one with this very id. */
export async function restoreCollection(
  tx: Db,
  wanted: string,
  newName?: string | null,
): Promise<Collection> {
  const removed = await removedCollections(tx);
  const collection = removed.find((old) => [old.name, formerNameOf(old)].includes(wanted.toLowerCase()));
  if (!collection) {
    const names = [...new Set(removed.map(formerNameOf))].join(', ') || 'none';
    throw new InputError('NOT_FOUND', `No collection "${wanted}" was removed. Those that were: ${names}.`, {
      field: ['collection'],
    });
  }
  const [former, { game }] = [formerNameOf(collection), collection];
  const name = requireCollectionName(newName ?? former);
  if (await findCollection(tx, name))
    throw new InputError(
      'NAME_TAKEN',
      `There is a collection "${name}" now. Restore the old one under another name.`,
      { field: ['name'] },
    );
  if (game) refuseOtherGame(name, stockGameOf(name), game);
  // Under another name, a game's own files can only be a mod of it.
  const base = stockGameOf(name)
    ? null
    : (collection.base ?? (name !== former && stockGameOf(former) ? former : null));
  const restored = await tx.prisma.collection.update({
    where: { name: collection.name },
    data: { name, base, removedAt: null },
  });
  await tx.prisma.asset.updateMany({ where: { collectionName: name }, data: { indexVersion: 0 } });
  if (game) await markDependentsStale(tx, restored);
  return restored;
}

export async function storeLimits(
  tx: Db,
  collection: Collection,
  raised: readonly { name: string; value: number }[],
): Promise<Collection> {
  const { name, game } = collection;
  if (!game) throw new InputError('WRONG_GAME', `"${name}" holds .x files, which have no game limits.`);
  raised.forEach((limit, index) =>
    locatingErrors({ field: ['limits', String(index)] }, () =>
      requireRaisable([game], limit.name, limit.value),
    ),
  );
  const limits = JSON.stringify(Object.fromEntries(raised.map((limit) => [limit.name, limit.value])));
  if (limits !== collection.limits) await markStale(tx, { collectionName: name, revision: { gt: 0 } });
  return tx.prisma.collection.update({ where: { name }, data: { limits, kept: true } });
}
