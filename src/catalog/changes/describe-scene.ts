import type { Store } from '../database/store.js';
import { idOf } from '../ids.js';
import { markNamesStale } from '../indexing/refresh.js';
import { requireStoredScene } from '../stored-scene.js';
import { transact } from './commit.js';
import { requireStorableText } from './refusal.js';

/** Undefined leaves a value alone; null or a blank clears it. */
export interface Description {
  description?: string | null;
  mission?: string | null;
}

/** Gives the scene's id. */
export function describeScene(store: Store, id: string, input: Description): Promise<string> {
  const cleaned = (field: keyof Description): string | null | undefined =>
    input[field] === undefined ? undefined : requireStorableText(input[field] ?? '', field).trim() || null;

  return transact(store, {}, async (tx) => {
    const { asset, game, heir } = await requireStoredScene(tx, id, { evenInherited: true });
    const key = { game, name: asset.name };
    const data = { description: cleaned('description'), mission: cleaned('mission') };
    await tx.prisma.sceneNote.upsert({
      where: { game_name: key },
      create: { ...key, ...data },
      update: data,
    });
    // A description is the user's work, so the demo that holds it must not leave.
    await tx.prisma.collection.updateMany({
      where: { name: asset.collectionName, demo: true },
      data: { kept: true },
    });
    await markNamesStale(tx, game, [asset.name]);
    return idOf({ collectionName: heir?.name ?? asset.collectionName, name: asset.name });
  });
}
