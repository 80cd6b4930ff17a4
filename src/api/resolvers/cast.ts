import { findModels } from '../../catalog/look-ups/models.js';
import type { Resolvers } from '../../generated/graphql.js';
import { load } from '../loaders.js';
import { Page, pageSize } from '../page.js';
import type { Model } from '../sources.js';
import { ownedScenes } from './scenes.js';

export const castResolvers: Resolvers = {
  Query: {
    model: (_, { name }, context) => load.model(context, name.toLowerCase()),
    models: (_, args, { db }) =>
      new Page<Model>(args, {
        fetch: (page) => findModels(db, args.nameContains ?? '', page).map((name) => ({ name })),
        count: () => findModels(db, args.nameContains ?? '', { limit: -1 }).length,
        sortKeyOf: (model) => model.name,
      }),
  },
  Model: {
    scenes: (model, args, context) => ownedScenes(context, 'model', model.name, args),
    async coStars(model, { first }, context) {
      const rows = await load.coStars(context, model.name, pageSize(first));
      return rows.map(({ name, sceneCount }) => ({ model: { name }, sceneCount }));
    },
  },
  CastMember: {
    model: (member) => ({ name: member.modelName }),

    async animations({ sceneId, part, index }, _, context) {
      return (await load.castAnimations(context, sceneId)).filter(
        (own) => own.part === part && own.castIndex === index,
      );
    },
  },
  CastAnimation: {
    async set({ sceneId, lowerName }, _, context) {
      const holder = (await load.sceneOfAsset(context, sceneId))?.ifpAssetId;
      const sets = holder ? await load.sets(context, holder) : [];
      return sets.find((set) => set.name?.toLowerCase() === lowerName) ?? null;
    },
  },
};
