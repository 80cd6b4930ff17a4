import { InputError, locatingErrors } from '../../core/input-error.js';
import { requireRaisable } from '../../scenes/game-limits.js';
import { dropUnusedBlobs } from '../blobs.js';
import { requireCollection, type Collection } from '../collections.js';
import type { Db, Store } from '../database/store.js';
import { markGameStale, refreshIndex } from '../indexing/refresh.js';
import type { SceneChange } from './commit-scene.js';
import { editSceneIn } from './edit-scene.js';
import { attemptChange, BrokenRules, type Guard } from './refusal.js';

export async function removeCollection(tx: Db, { name, game, demo }: Collection): Promise<void> {
  if (demo) {
    // The demo's descriptions go with it, unless a scene elsewhere has the same name.
    tx.sql.execute(
      `DELETE FROM SceneNote WHERE game = ?1 AND name IN (
         SELECT name FROM Asset WHERE collectionName = ?2 EXCEPT SELECT name FROM Asset WHERE collectionName <> ?2)`,
      [game, name],
    );
  }
  await tx.prisma.collection.delete({ where: { name } });
  tx.sql.execute(
    'DELETE FROM Model WHERE NOT EXISTS (SELECT 1 FROM CastMember WHERE modelName = Model.name)',
  );
  dropUnusedBlobs(tx.sql);
}

export async function dropCollection(store: Store, name: string): Promise<void> {
  await store.write(async (tx) => {
    const collection = await requireCollection(tx, name);
    await removeCollection(tx, collection);
    // Others may have taken text or archive names from it. Nothing takes them from a mod.
    if (collection.game && !collection.base) markGameStale(tx, collection.game);
  });
  await refreshIndex(store);
}

export async function raiseLimits(
  store: Store,
  name: string,
  raised: readonly { name: string; value: number }[],
): Promise<Collection> {
  const updated = await store.write(async (tx) => {
    const { name: collectionName, game } = await requireCollection(tx, name);
    if (!game)
      throw new InputError('WRONG_GAME', `"${collectionName}" holds .x files, which have no game limits.`);
    raised.forEach((limit, index) =>
      locatingErrors({ field: ['limits', String(index)] }, () =>
        requireRaisable([game], limit.name, limit.value),
      ),
    );
    await tx.prisma.asset.updateMany({
      where: { collectionName, revision: { gt: 0 } },
      data: { indexVersion: 0 },
    });
    const limits = JSON.stringify(Object.fromEntries(raised.map((limit) => [limit.name, limit.value])));
    return tx.prisma.collection.update({ where: { name: collectionName }, data: { limits, kept: true } });
  });
  await refreshIndex(store);
  return updated;
}

/** Replaces a model in every scene of a collection whose `.cut` names it, in one transaction. */
export function replaceModelEverywhere<Outcome>(
  store: Store,
  input: { collection: string; from: string; to: string } & Guard,
  keep: (change: SceneChange) => Outcome,
): Promise<Outcome[]> {
  const { from, to, dryRun } = input;
  return attemptChange(store, input, async (db) => {
    const { name: collectionName } = await requireCollection(db, input.collection);
    const scenes = await db.prisma.scene.findMany({
      where: { collectionName, cast: { some: { modelName: from.toLowerCase(), inferred: false } } },
      orderBy: { id: 'asc' },
    });
    if (scenes.length === 0) {
      throw new InputError('NOT_FOUND', `No .cut of "${collectionName}" uses the model "${from}".`, {
        field: ['from'],
      });
    }
    // Only what `keep` takes is held on to: a game's scenes together are hundreds of megabytes.
    const outcomes: Outcome[] = [];
    for (const { id } of scenes) {
      const change = await editSceneIn(db, id, [{ modelReplace: { from, to } }], { dryRun }).catch(
        (error: unknown) => {
          if (!(error instanceof InputError) || error instanceof BrokenRules) throw error;
          throw new InputError(error.code, error.message, { field: error.place.field?.slice(-1) });
        },
      );
      outcomes.push(keep(change));
    }
    return outcomes;
  });
}
