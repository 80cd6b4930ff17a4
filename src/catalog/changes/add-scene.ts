import type { Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { createScene } from '../../scenes/create.js';
import { renameScene } from '../../scenes/rename.js';
import { openScene, type Scene } from '../../scenes/scene.js';
import { ensureAsset, findAsset } from '../assets.js';
import { choiceOf, requireCollectionName, stockGameOf } from '../collection-names.js';
import { ensureCollection, findCollection } from '../collections.js';
import type { Db, Store } from '../database/store.js';
import { requireStoredScene, wholeSceneAt } from '../stored-scene.js';
import { commitScene, requireFreeName, type CommitOptions, type SceneChange } from './commit-scene.js';
import { requireFiles } from './edit-scene.js';

export interface NewScene {
  collection: string;
  name: string;
  game?: Game | null;
  durationMs: number;
}

/** A scene made under a deleted one's name continues its history. */
function addScene(
  tx: Db,
  collection: string,
  scene: Scene,
  options: Pick<CommitOptions, 'summary'> & Partial<CommitOptions>,
): Promise<SceneChange> {
  if (!findAsset(tx, collection, 'SCENE', scene.name)?.deleted)
    requireFreeName(tx, collection, scene.name, 'To replace it, delete it first with sceneDelete.');
  const nothing = openScene(scene.name, scene.game, []);
  const asset = ensureAsset(tx, collection, 'SCENE', scene.name);
  return commitScene(tx, asset, nothing, scene, { baseline: nothing, ...options });
}

export function makeScene(store: Store, input: NewScene): Promise<SceneChange> {
  return store.write(async (tx) => {
    const collection = requireCollectionName(input.collection);
    const game = input.game ?? (await findCollection(tx, collection))?.game ?? stockGameOf(collection);
    if (!game) {
      throw new InputError('AMBIGUOUS', `Say which game the collection "${collection}" is for.`, {
        field: ['game'],
      });
    }
    await ensureCollection(tx, collection, choiceOf(game));
    return addScene(tx, collection, createScene(input.name, game, input.durationMs), {
      summary: 'sceneCreate',
    });
  });
}

export function copyScene(
  store: Store,
  id: string,
  into: string,
  name?: string | null,
): Promise<SceneChange> {
  return store.write(async (tx) => {
    const stored = await requireStoredScene(tx, id);
    requireFiles(stored);
    const collection = requireCollectionName(into);
    const home = stored.collection.base ?? stored.collection.name;
    const { base } = await ensureCollection(tx, collection, { game: stored.game, home });
    const { scene: original } = await wholeSceneAt(tx, stored);
    const change = await addScene(tx, collection, renameScene(original, name ?? original.name), {
      summary: `sceneCopy from ${stored.collection.name}/${original.name}`,
      baseline: original,
      baselineCollection: stored.collection.name,
    });
    if (stored.game !== 'GTA4' || !base || base === home) return change;
    const message = `The scene is from "${home}", and "${collection}" is a mod of "${base}". It will be exported for "${base}" alone.`;
    return {
      ...change,
      warnings: [...change.warnings, { severity: 'WARNING', code: 'OTHER_EPISODE', message }],
    };
  });
}
