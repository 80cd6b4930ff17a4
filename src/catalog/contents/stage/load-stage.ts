import type { SetChoice } from '../../../animation/choose-set.js';
import type { Model } from '../../../animation/model/model.js';
import { InputError } from '../../../core/input-error.js';
import type { WadOutline } from '../../../formats/wad/outline.js';
import { readXWithGeometry } from '../../../formats/x/read.js';
import type { Collection } from '../../../generated/prisma/client.js';
import { zlib } from '../../../kinds/codecs.js';
import { wadFile } from '../../../kinds/wad.js';
import { asShown } from '../../../render/spoken-line.js';
import { castOf } from '../../../scenes/cast.js';
import type { SceneFile } from '../../../scenes/scene-file.js';
import type { Scene } from '../../../scenes/scene.js';
import { resolveTexts } from '../../../scenes/subtitle-text.js';
import { subtitlesOf, textTablesOf } from '../../../scenes/subtitles.js';
import { stageOf, stageOfModel } from '../../../stage/build.js';
import { wadNamesOf } from '../../../stage/gta4.js';
import type { Scenery } from '../../../stage/set/scenery.js';
import type { Caption, Stage } from '../../../stage/stage.js';
import { stageOfX } from '../../../stage/x-file.js';
import { readBlob } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import { loadFiles, requirePastRevision } from '../assets.js';
import { requireCollection } from '../collections.js';
import { companionsOf } from '../companions.js';
import { parseId } from '../ids.js';
import { requireXFile } from '../look-ups/animations.js';
import { playerCalled, sceneryOf, worldOf } from '../map/load-set.js';
import { overlayOf, searchOrderOf } from '../overlay.js';
import { requireStoredScene, scriptedSceneAt } from '../stored-scene.js';
import { textSourcesOf } from '../text/game-text.js';
import { loadModels } from './models.js';

export interface StageRequest {
  /** The latest, unless given. Models are always today's. */
  revision?: number;
  /** Leaves the models out, so that every actor is a stand-in. */
  standIns?: boolean;
  /** Adds the subtitles, in every language. */
  captions?: boolean;
  /** By name, in place of the catalog's. */
  tried?: ReadonlyMap<string, Model>;
}

function captionsOf(db: Db, collection: Collection, scene: Scene): Caption[] {
  const tables = textTablesOf(scene);
  const subtitles = subtitlesOf(scene).map((subtitle) => ({
    ...subtitle,
    table: tables[subtitle.part] ?? null,
  }));
  const texts = resolveTexts(textSourcesOf(db, collection), subtitles);
  const lines = subtitles.map((subtitle, index) => ({ ...subtitle, texts: texts[index] }));
  return asShown(lines).map(({ sceneTimeMs: startMs, durationMs, key, texts }) => ({
    startMs,
    durationMs,
    key,
    words: new Map(texts?.map(({ language, text }) => [language, text ?? key])),
  }));
}

function playedScene(db: Db, id: string, revision?: number): { scene: Scene; collection: Collection } {
  const stored = requireStoredScene(db, id, {
    evenInherited: true,
    evenDeleted: revision !== undefined,
  });
  if (revision !== undefined) requirePastRevision(stored.asset, revision, 'revision');
  return {
    scene: scriptedSceneAt(db, stored, revision),
    collection: stored.seenFrom ?? stored.collection,
  };
}

/** A scene's whole stage, with meshes and textures. `id` may name a scene that a mod only inherits. */
export async function loadStage(
  db: Db,
  id: string,
  { revision, standIns, captions, tried }: StageRequest = {},
): Promise<Stage> {
  const { scene, collection } = playedScene(db, id, revision);
  const searchOrder = searchOrderOf(collection);
  const cast = castOf(scene);
  const models = await loadModels(db, searchOrder, standIns ? [] : cast.map(({ model }) => model));
  const wads = overlayOf(
    db,
    searchOrder,
    wadFile.assetKind,
    wadNamesOf(scene).map((name) => `${name}.wad`),
  );
  const wadOf = (name: string): WadOutline | undefined => {
    const file = wads.get(`${name}.wad`);
    return (
      file && wadFile.read(readBlob(db.sql, file.sha256), { assetName: file.assetName, game: scene.game })
    );
  };
  const world = standIns ? undefined : await worldOf(db, collection, scene, models);
  const stage = stageOf(scene, {
    ...world,
    cast,
    offset: scene.script?.offset ?? undefined,
    wadOf,
    modelOf: (name) => tried?.get(name) ?? models.get(name),
  });
  return captions ? { ...stage, captions: captionsOf(db, collection, scene) } : stage;
}

interface SetRequest extends Pick<StageRequest, 'revision'> {
  /** In place of the scene's own. */
  area?: number;
}

export function loadScenery(db: Db, id: string, { revision, area }: SetRequest = {}): Scenery | undefined {
  const { scene, collection } = playedScene(db, id, revision);
  return sceneryOf(db, collection, scene, area);
}

export function requireScenery(db: Db, id: string, request?: SetRequest): Scenery {
  const scenery = loadScenery(db, id, request);
  if (scenery) return scenery;
  const message = `"${id}" has no set. That needs the map, which comes with the game's whole folder, and an offset from a .cut or a script.`;
  throw new InputError('NOT_FOUND', message);
}

/** A model on its own, at rest. `id` is a collection and the model's name. */
export async function loadModelStage(db: Db, id: string): Promise<Stage> {
  const { collection, name } = parseId(id);
  const holder = requireCollection(db, collection);
  const model =
    playerCalled(db, holder, name) ?? (await loadModels(db, searchOrderOf(holder), [name])).get(name);
  if (!model) throw new InputError('NOT_FOUND', `"${collection}" has no ${name}.dff.`);
  return stageOfModel(name, model);
}

export async function loadXStage(db: Db, id: string, choice: SetChoice): Promise<Stage> {
  const asset = requireXFile(db, id, 'id');
  const [{ name, bytes }] = loadFiles(db, asset) as [SceneFile];
  return {
    ...stageOfX(name, readXWithGeometry(bytes, zlib), choice),
    images: await companionsOf(db, asset.id),
  };
}
