// Whether models work in the scenes that cast them.
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { texturesOf, readDff, type Dff } from '../../formats/renderware/dff.js';
import type { TxdTexture } from '../../formats/renderware/txd.js';
import { dffFile, MODEL_FACT } from '../../kinds/models.js';
import { castOf } from '../../scenes/cast.js';
import { type Misfit, misfitDiagnostic, modelMisfits, type ModelRig } from '../../scenes/model-fit.js';
import { modelNameFaults } from '../../scenes/model-names.js';
import type { Scene } from '../../scenes/scene.js';
import { readBlob } from '../db/blobs.js';
import { entriesNamed } from '../db/sql/records.js';
import type { Db } from '../db/store.js';
import { type Collection, gameCollectionOf, requireCollection } from './collections.js';
import { sceneOfFiles } from './laid-over.js';
import { countScenes, scenesWithInherited } from './look-ups/scenes.js';
import { gameFilesOfScene, overlayOf, searchOrderOf } from './overlay.js';
import { bonesOf } from './stage/cast-models.js';
import { factValues } from './stage/facts.js';
import { texturesFor } from './stage/models.js';
import { requireStoredScene, scriptedSceneAt } from './stored-scene.js';

export const sceneWithId = (db: Db, id: string): Scene =>
  scriptedSceneAt(db, requireStoredScene(db, id, { evenInherited: true }));

export function missingTexturesOf(dff: Dff, textures: readonly TxdTexture[]): string[] {
  const held = new Set(textures.map(({ name }) => name.toLowerCase()));
  return texturesOf(dff).filter((name) => !held.has(name));
}

/** What is amiss with a model in a scene of a collection. Whatever the game's own files share is marked as old. */
export function misfitsIn(
  db: Db,
  collection: Collection,
  scene: Scene,
  model: string,
  rig: ModelRig,
): Misfit[] {
  const game = requireCollection(db, gameCollectionOf(collection));
  const bones = bonesOf(db, game, model);
  const original = collection.base
    ? sceneOfFiles(db, game, scene.name, gameFilesOfScene(db, collection, scene.name))
    : scene;
  return modelMisfits(scene, model, rig, bones && { scene: original, rig: { bones } });
}

/** What the names of a mod's models mean to its game. */
export async function nameFaultsIn(
  db: Db,
  collection: Collection,
  models: readonly string[],
): Promise<Diagnostic[]> {
  const game = requireCollection(db, gameCollectionOf(collection));
  const defined = await factValues(db, searchOrderOf(collection), MODEL_FACT.dictionary, models);
  const uses = models.map((name) => ({
    name,
    isDefined: defined.has(name),
    isGames: entriesNamed(db, [`${name}.dff`], [game.name]).length > 0 || !!bonesOf(db, game, name),
    isCastByGame: countScenes(db, { collection: game.name, model: name }) > 0,
    isCastByMod: collection !== game && countScenes(db, { collection: collection.name, model: name }) > 0,
  }));
  return modelNameFaults(uses);
}

export function ownModelsOf(db: Db, { name }: Collection): string[] {
  return [...overlayOf(db, [name], dffFile.assetKind).keys()].map((slot) => slot.replace(/\.dff$/, ''));
}

/** What a mod's models, and the casts of these scenes of it, do that its game's do not. */
export async function modelFaultsOf(
  db: Db,
  mod: Collection,
  sceneNames: readonly string[],
  models = ownModelsOf(db, mod),
): Promise<Diagnostic[]> {
  if (!mod.base || !mod.game || GAMES[mod.game].ifpLoading !== 'package') return [];
  const users = models.flatMap((model) => scenesWithInherited(db, mod, { model }).map(({ name }) => name));
  const textures = await texturesFor(db, searchOrderOf(mod), models);
  const files = overlayOf(db, [mod.name], dffFile.assetKind);
  const missing = new Map(
    models.map((model) => {
      const file = files.get(`${model}.dff`);
      return [
        model,
        file && missingTexturesOf(readDff(readBlob(db.sql, file.sha256)), textures.get(model) ?? []),
      ];
    }),
  );
  const faults = [...new Set([...sceneNames, ...users])].sort().flatMap((name) => {
    const scene = sceneWithId(db, `${mod.name}/${name}`);
    const cast = new Set(castOf(scene).flatMap(({ model, inferred }) => (inferred ? [] : [model])));
    return [...cast].flatMap((model) => {
      const bones = (sceneNames.includes(name) || models.includes(model)) && bonesOf(db, mod, model);
      if (!bones) return [];
      // A missing texture is told once, and not for each scene.
      const rig = { bones, missingTextures: missing.get(model) };
      missing.delete(model);
      const misfits = misfitsIn(db, mod, scene, model, rig).filter(({ isOld }) => !isOld);
      return misfits.map((misfit) => misfitDiagnostic(scene, model, misfit));
    });
  });
  return [...faults, ...(await nameFaultsIn(db, mod, models))];
}
