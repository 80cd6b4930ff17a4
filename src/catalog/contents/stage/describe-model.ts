import { modelFromDff } from '../../../animation/model/from-dff.js';
import { readDff, texturesOf } from '../../../formats/renderware/dff.js';
import type { Collection } from '../../../generated/prisma/client.js';
import { dffFile, MODEL_FACT } from '../../../kinds/models.js';
import { stemOf } from '../../../scenes/scene-file.js';
import { readBlob } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import { type HeldFile, searchOrderOf } from '../overlay.js';
import { findModelFiles, type ModelFiles, textureReader } from './models.js';

export interface TextureFacts {
  name: string;
  dictionary: string | null;
  width: number | null;
  height: number | null;
  alsoUsedBy: string[];
}

export interface ModelFacts {
  name: string;
  collection: string;
  boneCount: number;
  triangleCount: number;
  textures: TextureFacts[];
}

async function describe(db: Db, collection: Collection, name: string): Promise<ModelFacts[]> {
  const searchOrder = searchOrderOf(collection);
  const own = (await findModelFiles(db, searchOrder, [name])).get(name);
  if (!own) return [];
  const dff = readDff(readBlob(db.sql, own.dff.sha256));
  const uses = await db.prisma.fact.findMany({
    where: {
      type: MODEL_FACT.usesTexture,
      key: { in: texturesOf(dff) },
      asset: { collectionName: { in: searchOrder } },
    },
    select: { key: true, assetId: true, asset: { select: { name: true } } },
  });
  const users = await findModelFiles(db, searchOrder, [
    ...new Set(uses.map(({ asset }) => stemOf(asset.name))),
  ]);
  const texturesIn = textureReader(db);
  const holderOf = ({ txds }: ModelFiles, texture: string): HeldFile | undefined =>
    txds.find((txd) => texturesIn(txd).some((each) => each.name.toLowerCase() === texture));

  const textures = texturesOf(dff).map((texture): TextureFacts => {
    const holder = holderOf(own, texture);
    const { width = null, height = null } =
      (holder && texturesIn(holder).find((each) => each.name.toLowerCase() === texture)) ?? {};
    const namers = new Set(uses.flatMap(({ key, assetId }) => (key === texture ? [assetId] : [])));
    const alsoUsedBy = [...users]
      .filter(
        ([other, { dff, txds }]) =>
          other !== name && namers.has(dff.assetId) && txds.some(({ slot }) => slot === holder?.slot),
      )
      .filter(([, files]) => holderOf(files, texture)?.slot === holder?.slot)
      .map(([other]) => other);
    return { name: texture, dictionary: holder?.slot ?? null, width, height, alsoUsedBy: alsoUsedBy.sort() };
  });
  const { bones, meshes } = modelFromDff(dff);
  const triangleCount = meshes
    .flatMap(({ surfaces }) => surfaces)
    .reduce((sum, { indices }) => sum + indices.length / 3, 0);
  return [{ name, collection: collection.name, boneCount: bones.length, triangleCount, textures }];
}

export function modelAssetsNamed(
  db: Db,
  names: readonly string[],
): Promise<{ name: string; collection: Collection }[]> {
  return db.prisma.asset.findMany({
    where: {
      kind: dffFile.assetKind,
      name: { in: names.map((name) => `${name}.dff`) },
      deleted: false,
      collection: { removedAt: null },
    },
    include: { collection: true },
    orderBy: { id: 'asc' },
  });
}

/** For each name, its DFF in every collection that has one. */
export async function describeModels(db: Db, names: readonly string[]): Promise<ModelFacts[][]> {
  const assets = await modelAssetsNamed(db, names);
  const facts: ModelFacts[] = [];
  for (const { collection, name } of assets) facts.push(...(await describe(db, collection, stemOf(name))));
  return names.map((name) => facts.filter((each) => each.name === name));
}
