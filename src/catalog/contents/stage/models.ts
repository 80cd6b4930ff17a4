import { modelFromDff } from '../../../animation/model/from-dff.js';
import type { Model } from '../../../animation/model/model.js';
import { readDff } from '../../../formats/renderware/dff.js';
import { readTxd, type TxdTexture } from '../../../formats/renderware/txd.js';
import { dffFile, MODEL_FACT, txdFile } from '../../../kinds/models.js';
import { readBlob } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import { type HeldFile, overlayOf } from '../overlay.js';
import { factValues } from './facts.js';

export interface ModelFiles {
  dff: HeldFile;
  /** In the order in which a texture is sought. */
  txds: HeldFile[];
}

const [GENERIC, VEHICLE] = ['generic.txd', 'vehicle.txd'];
const MOST_ANCESTORS = 4;

/** The file names of each model's texture dictionary, and of that one's ancestors. */
export async function dictionariesOf(
  db: Db,
  searchOrder: readonly string[],
  models: readonly string[],
): Promise<Map<string, string[]>> {
  const defined = await factValues<string>(db, searchOrder, MODEL_FACT.dictionary, models);
  const chains = models.map((model) => ({ model, names: [defined.get(model) ?? model] }));
  for (let depth = 0; depth < MOST_ANCESTORS; depth++) {
    const youngest = chains.flatMap(({ names }) => names[depth] ?? []);
    if (youngest.length === 0) break;
    const parents = await factValues<string>(db, searchOrder, MODEL_FACT.parent, youngest);
    for (const { names } of chains) {
      const parent = parents.get(names[depth] ?? '');
      if (parent) names.push(parent);
    }
  }
  return new Map(chains.map(({ model, names }) => [model, names.map((name) => `${name}.txd`)]));
}

/** Each model's dictionaries, in the order in which a texture is sought. With `hasOwn`, the first is held elsewhere. */
async function dictionaryFilesOf(
  db: Db,
  searchOrder: readonly string[],
  models: readonly string[],
  hasOwn = false,
): Promise<Map<string, HeldFile[]>> {
  const dictionaries = await dictionariesOf(db, searchOrder, models);
  const held = overlayOf(
    db,
    searchOrder,
    txdFile.assetKind,
    [...dictionaries.values(), GENERIC, VEHICLE].flat(),
  );
  return new Map(
    Array.from(dictionaries, ([model, names]) => {
      const generic = hasOwn || held.has(names[0] ?? '') ? [] : [GENERIC];
      const sought = new Set([...names.slice(Number(hasOwn)), ...generic, VEHICLE]);
      return [model, [...sought].flatMap((name) => held.get(name) ?? [])];
    }),
  );
}

/** The textures that models of these names would find. `own` takes the place of a model's first dictionary. */
export async function texturesFor(
  db: Db,
  searchOrder: readonly string[],
  models: readonly string[],
  own?: readonly TxdTexture[],
): Promise<Map<string, TxdTexture[]>> {
  const texturesIn = textureReader(db);
  const files = await dictionaryFilesOf(db, searchOrder, models, own !== undefined);
  return new Map(
    Array.from(files, ([model, txds]) => [model, [...(own ?? []), ...txds.flatMap(texturesIn)]]),
  );
}

/** Finds models as the game does. A collection's own files come before those of the collections after it. */
export async function findModelFiles(
  db: Db,
  searchOrder: readonly string[],
  models: readonly string[],
): Promise<Map<string, ModelFiles>> {
  const dffs = overlayOf(
    db,
    searchOrder,
    dffFile.assetKind,
    models.map((name) => `${name}.dff`),
  );
  if (dffs.size === 0) return new Map();
  return new Map(
    [...(await dictionaryFilesOf(db, searchOrder, models))].flatMap(
      ([model, txds]): [string, ModelFiles][] => {
        const dff = dffs.get(`${model}.dff`);
        return dff ? [[model, { dff, txds }]] : [];
      },
    ),
  );
}

/** Reads each dictionary once, however many models share it. */
export function textureReader({ sql }: Db): (txd: HeldFile) => TxdTexture[] {
  const dictionaries = new Map<string, TxdTexture[]>();
  return ({ sha256 }) => {
    const textures = dictionaries.get(sha256) ?? readTxd(readBlob(sql, sha256)).textures;
    dictionaries.set(sha256, textures);
    return textures;
  };
}

/** Those of these models that the catalog holds. */
export async function loadModels(
  db: Db,
  searchOrder: readonly string[],
  names: readonly string[],
): Promise<Map<string, Model>> {
  const texturesIn = textureReader(db);
  return new Map(
    Array.from(await findModelFiles(db, searchOrder, names), ([name, { dff, txds }]) => [
      name,
      modelFromDff(readDff(readBlob(db.sql, dff.sha256)), txds.flatMap(texturesIn)),
    ]),
  );
}
