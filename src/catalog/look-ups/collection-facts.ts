import type { Db } from '../database/store.js';

export interface CollectionFacts {
  name: string;
  modelCount: number;
  animationFileCount: number;
  languages: string[];
  /** The roles of the classic archives that it could export. */
  archiveRoles: string[];
}

export function collectionFacts({ sql }: Db): CollectionFacts[] {
  const own = 'collectionName = Collection.name';
  return sql.jsonRows(`SELECT json_object('name', name,
    'modelCount', (SELECT count(DISTINCT modelName) FROM Scene JOIN CastMember ON sceneId = assetId WHERE ${own}),
    'animationFileCount', (SELECT count(*) FROM AnimationFile WHERE ${own}),
    'languages', json((SELECT json_group_array(Asset.name) FROM Asset WHERE ${own} AND kind = 'GXT' AND NOT deleted)),
    'archiveRoles', json((SELECT json_group_array(role) FROM Archive WHERE ${own} AND version < 3 AND role <> 'MODELS'))
  ) AS row FROM Collection`);
}
