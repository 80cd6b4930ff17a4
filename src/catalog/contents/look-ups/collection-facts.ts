import { GAMES } from '../../../core/game.js';
import { addOnOf } from '../../../formats/gxt/add-ons.js';
import { gxtFile } from '../../../kinds/gxt.js';
import { archivesOfCollections } from '../../db/sql/records.js';
import type { Db } from '../../db/store.js';
import { isRebuildable } from '../archives.js';

export interface CollectionFacts {
  name: string;
  animationFileCount: number;
  languages: string[];
  /** The roles of the classic archives that it could export. */
  archiveRoles: string[];
}

export async function collectionFacts(db: Db): Promise<CollectionFacts[]> {
  const { prisma } = db;
  const animationFiles = await prisma.animationFile.groupBy({ by: ['collectionName'], _count: true });
  const collections = await prisma.collection.findMany({
    where: { removedAt: null },
    select: {
      name: true,
      game: true,
      assets: { where: { kind: gxtFile.assetKind, deleted: false }, select: { name: true } },
    },
  });
  const archives = archivesOfCollections(
    db,
    collections.map(({ name }) => name),
  ).filter(isRebuildable);
  return collections.map(({ name, game, assets }) => ({
    name,
    animationFileCount: animationFiles.find((row) => row.collectionName === name)?._count ?? 0,
    languages: [
      ...new Set(
        assets.map((asset) => (game && addOnOf(GAMES[game].text.layout, asset.name)?.language) ?? asset.name),
      ),
    ],
    archiveRoles: archives.flatMap(({ collectionName, role }) => (collectionName === name ? [role] : [])),
  }));
}
