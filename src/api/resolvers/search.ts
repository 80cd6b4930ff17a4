import { search, searchGroups } from '../../catalog/contents/look-ups/search.js';
import { InputError } from '../../core/input-error.js';
import type { Resolvers } from '../../generated/graphql.js';
import { load } from '../loaders.js';
import { pageSize } from '../page.js';

export const searchResolvers: Resolvers = {
  Query: {
    search: (_, { first, ...request }, { db }) => search(db, { ...request, limit: pageSize(first) }),
    searchGroups(_, { first, offset, ...request }, { db }) {
      if (offset != null && offset < 0)
        throw new InputError('INVALID_VALUE', `"offset" must be 0 or more; it is ${offset}.`);
      return searchGroups(db, { ...request, limit: pageSize(first), offset: offset ?? 0 });
    },
  },
  SearchHit: {
    model: ({ kind, title }) => (kind === 'MODEL' ? { name: title } : null),
    scene: ({ kind, assetId }, _, context) =>
      kind === 'MODEL' || assetId === undefined ? null : load.sceneOfAsset(context, assetId),
    animationFile: ({ kind, assetId }, _, context) =>
      kind === 'ANIMATION' && assetId !== undefined ? load.animationFileOfAsset(context, assetId) : null,
  },
};
