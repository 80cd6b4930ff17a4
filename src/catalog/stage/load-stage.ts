import { castOf } from '../../scenes/cast.js';
import { stageOf } from '../../stage/build.js';
import type { Stage } from '../../stage/stage.js';
import { requirePastRevision } from '../assets.js';
import type { Db } from '../database/store.js';
import { lineageOf } from '../overlay.js';
import { requireStoredScene, scriptedSceneAt } from '../stored-scene.js';
import { findModelFiles, modelReader } from './models.js';

export interface StageRequest {
  /** The latest, unless given. Models are always today's. */
  revision?: number;
  /** Leaves the models out, so that every actor is a stand-in. */
  standIns?: boolean;
}

/** A scene's whole stage, with meshes and textures. `id` may name a scene that a mod only inherits. */
export async function loadStage(
  db: Db,
  id: string,
  { revision, standIns }: StageRequest = {},
): Promise<Stage> {
  const stored = await requireStoredScene(db, id, {
    evenInherited: true,
    evenDeleted: revision !== undefined,
  });
  if (revision !== undefined) requirePastRevision(stored.asset, revision, 'revision');
  const scene = await scriptedSceneAt(db, stored, revision);
  const lineage = lineageOf(stored.heir ?? stored.collection);
  const cast = castOf(scene);
  const files = await findModelFiles(db, lineage, standIns ? [] : cast.map(({ model }) => model));
  const read = modelReader(db);
  const models = new Map(Array.from(files, ([name, own]) => [name, read(own)]));
  return stageOf(scene, {
    cast,
    offset: scene.script?.offset ?? undefined,
    modelOf: (name) => models.get(name),
  });
}
