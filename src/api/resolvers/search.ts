import { search } from '../../catalog/look-ups/search.js';
import type { Resolvers } from '../../generated/graphql.js';
import { load } from '../loaders.js';
import { pageSize } from '../page.js';

export const searchResolvers: Resolvers = {
  Query: { search: (_, { text, kinds, first }, { db }) => search(db, text, kinds, pageSize(first)) },
  SearchHit: {
    model: ({ kind, title }) => (kind === 'MODEL' ? { name: title } : null),
    scene: ({ kind, assetId }, _, context) => (kind === 'MODEL' ? null : load.sceneOfAsset(context, assetId)),
    animationFile: ({ kind, assetId }, _, context) =>
      kind === 'ANIMATION' ? load.animationFileOfAsset(context, assetId) : null,
  },
};
