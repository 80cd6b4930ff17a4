import type { Store } from '../database/store.js';
import { idOf } from '../ids.js';
import { markNamesStale, reindexStale } from '../indexing/refresh.js';
import { requireStoredScene } from '../stored-scene.js';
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

  return store.write(async (tx) => {
    const { asset, game } = await requireStoredScene(tx, id);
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
    markNamesStale(tx, game, [asset.name]);
    await reindexStale(tx);
    return idOf(asset);
  });
}
