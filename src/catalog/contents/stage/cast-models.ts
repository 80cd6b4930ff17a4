import { LRUCache } from 'lru-cache';
import { modelFromDff } from '../../../animation/model/from-dff.js';
import type { Bone, Model } from '../../../animation/model/model.js';
import { readDff } from '../../../formats/renderware/dff.js';
import { dffFile } from '../../../kinds/models.js';
import type { ModelLookUp } from '../../../stage/actors/fit-actors.js';
import { readBlob } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import type { Collection } from '../collections.js';
import { type HeldFile, overlayOf, searchOrderOf } from '../overlay.js';

// By hash of content, so that an entry can never be stale.
const skeletons = new LRUCache<string, Bone[]>({ max: 1000 });

function dffOf(db: Db, collection: Collection, model: string): HeldFile | undefined {
  const name = `${model}.dff`;
  return overlayOf(db, searchOrderOf(collection), dffFile.assetKind, [name]).get(name);
}

const modelIn = ({ sql }: Db, { sha256 }: HeldFile): Model => modelFromDff(readDff(readBlob(sql, sha256)));

/** Undefined unless the catalog holds the model. */
export function bonesOf(db: Db, collection: Collection, model: string): Bone[] | undefined {
  const file = dffOf(db, collection, model);
  if (!file) return undefined;
  const bones = skeletons.get(file.sha256) ?? modelIn(db, file).bones;
  skeletons.set(file.sha256, bones);
  return bones;
}

/** Every model that a scene of this collection could cast, without its textures. Each is read once, when asked for. */
export function castModelsOf(db: Db, collection: Collection): ModelLookUp {
  const models = new Map<string, Model | undefined>();
  return (name) => {
    if (!models.has(name)) {
      const file = dffOf(db, collection, name);
      models.set(name, file && modelIn(db, file));
    }
    return models.get(name);
  };
}
