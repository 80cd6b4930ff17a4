import { GAMES } from '../../../core/game.js';
import { addOnOf } from '../../../formats/gxt/add-ons.js';
import { gxtFile } from '../../../kinds/gxt.js';
import type { Db } from '../../db/store.js';

export interface CollectionFacts {
  name: string;
  animationFileCount: number;
  languages: string[];
  /** The roles of the classic archives that it could export. */
  archiveRoles: string[];
}

export async function collectionFacts({ prisma }: Db): Promise<CollectionFacts[]> {
  const animationFiles = await prisma.animationFile.groupBy({ by: ['collectionName'], _count: true });
  const collections = await prisma.collection.findMany({
    where: { removedAt: null },
    select: {
      name: true,
      game: true,
      assets: { where: { kind: gxtFile.assetKind, deleted: false }, select: { name: true } },
      archives: { where: { version: { lt: 3 }, role: { not: 'MODELS' } }, select: { role: true } },
    },
  });
  return collections.map(({ name, game, assets, archives }) => ({
    name,
    animationFileCount: animationFiles.find((row) => row.collectionName === name)?._count ?? 0,
    languages: [
      ...new Set(
        assets.map((asset) => (game && addOnOf(GAMES[game].text.layout, asset.name)?.language) ?? asset.name),
      ),
    ],
    archiveRoles: archives.map(({ role }) => role),
  }));
}
