import { LRUCache } from 'lru-cache';
import { modelFromDff } from '../../../animation/model/from-dff.js';
import type { Bone, Model } from '../../../animation/model/model.js';
import { GAMES } from '../../../core/game.js';
import { readDff } from '../../../formats/renderware/dff.js';
import { dffFile } from '../../../kinds/models.js';
import type { ModelLookUp } from '../../../stage/actors/fit-actors.js';
import { readBlob } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import type { Collection } from '../collections.js';
import { mapOf } from '../map/stored-map.js';
import { WorldFiles } from '../map/world-files.js';
import { type HeldFile, overlayOf, searchOrderOf } from '../overlay.js';

// By hash of content, so that an entry can never be stale.
const skeletons = new LRUCache<string, Bone[]>({ max: 1000 });

function dffOf(db: Db, collection: Collection, model: string): HeldFile | undefined {
  const name = `${model}.dff`;
  return overlayOf(db, searchOrderOf(collection), dffFile.assetKind, [name]).get(name);
}

const modelIn = ({ sql }: Db, { sha256 }: HeldFile): Model => modelFromDff(readDff(readBlob(sql, sha256)));

const isPlayer = ({ game }: Collection, model: string): boolean =>
  !!game && model === GAMES[game].map?.wardrobe?.actor;

function worldFilesOf(db: Db, collection: Collection): WorldFiles | undefined {
  const map = mapOf(db, collection);
  return map && new WorldFiles(db, collection, map);
}

/** Undefined unless the catalog or the game's folder has the model. The player has none: the game puts him together from his clothes. */
export function bonesOf(db: Db, collection: Collection, model: string): Bone[] | undefined {
  if (isPlayer(collection, model)) return undefined;
  const file = dffOf(db, collection, model);
  if (!file) {
    const dff = worldFilesOf(db, collection)?.dff(model);
    return dff && modelFromDff(dff).bones;
  }
  const bones = skeletons.get(file.sha256) ?? modelIn(db, file).bones;
  skeletons.set(file.sha256, bones);
  return bones;
}

/** Every model that a scene of this collection could cast, with the bones that its stage has. Each is read once, when asked for. */
export function castModelsOf(db: Db, collection: Collection): ModelLookUp {
  const world = worldFilesOf(db, collection);
  function read(name: string): Model | undefined {
    if (world && isPlayer(collection, name)) return world.player([]);
    const file = dffOf(db, collection, name);
    if (file) return modelIn(db, file);
    const dff = world?.dff(name);
    return dff && modelFromDff(dff);
  }
  const models = new Map<string, Model | undefined>();
  return (name) => {
    if (!models.has(name)) models.set(name, read(name));
    return models.get(name);
  };
}
