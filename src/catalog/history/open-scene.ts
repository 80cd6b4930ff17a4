import { InputError } from '../../core/input-error.js';
import type { RevisionKind } from '../../generated/prisma/enums.js';
import { changedFiles } from '../../scenes/compare/compare-scenes.js';
import { Merger, type Conflict } from '../../scenes/merge/three-way.js';
import { withScript, type Scene } from '../../scenes/scene.js';
import { requireRevision, storedFiles, type OwnFile } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import { refuseGameConflicts } from '../contents/game-conflict.js';
import { ownFilesFor, sceneOfFiles } from '../contents/laid-over.js';
import { scriptsOf } from '../contents/scripts.js';
import { requireStoredScene, type StoredScene } from '../contents/stored-scene.js';
import type { Db } from '../db/store.js';
import type { NewSceneRevision } from './commit.js';
import type { Guard } from './transact.js';

/** A scene as it stands, and the start of a change to it. */
export interface OpenScene {
  stored: StoredScene;
  /** Where a change is stored: the mod, for a scene that it only inherits. */
  collection: Collection;
  /** As it plays. */
  scene: Scene;
  /** What the collection stores of it. */
  own: readonly OwnFile[];
  /** Where the game has changed it too. */
  conflicts: Conflict[];
}

/** A scene that a mod only inherits is at revision 0 there. Changing it copies it into the mod. */
export function openForChange(db: Db, id: string, guard: Guard = {}): OpenScene {
  const stored = requireStoredScene(db, id, { evenInherited: true });
  const { asset, seenFrom } = stored;
  requireRevision(seenFrom ? 0 : asset.revision, guard.expectedRevision);
  if (asset.revision === 0) {
    const message = `"${asset.name}" is only a name in the list of scenes. Import its files, or make a new scene of that name.`;
    throw new InputError('FILE_MISSING', message, { field: ['id'] });
  }
  const [collection, files, merger] = [
    seenFrom ?? stored.collection,
    storedFiles(db, asset.id, asset.revision),
    new Merger(),
  ];
  const scene = withScript(
    sceneOfFiles(db, stored.collection, asset.name, files, merger),
    scriptsOf(db, collection).get(asset.name),
  );
  return { stored, collection, scene, own: seenFrom ? [] : files, conflicts: merger.conflicts };
}

/** The revision that makes an open scene play as `after`. None if it does already. */
export function revisionsFor(
  tx: Db,
  open: OpenScene,
  after: Scene,
  kind: RevisionKind = 'EDIT',
): NewSceneRevision[] {
  const { stored, collection, scene: before, own, conflicts } = open;
  if (after.name === before.name && changedFiles(before, after).length === 0) return [];
  refuseGameConflicts(collection, conflicts);
  const { asset, seenFrom } = stored;
  return [
    {
      kind,
      parent: seenFrom && { assetId: asset.id, number: asset.revision },
      collection: collection.name,
      name: before.name,
      before,
      after,
      files: ownFilesFor(tx, collection, after, own),
      baselines: [before],
    },
  ];
}
