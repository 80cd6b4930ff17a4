import { isMapModel } from '../../catalog/contents/look-ups/appearances.js';
import { modelAssetsNamed, requireCollection } from '../../catalog/contents/look-ups/index.js';
import { findModels } from '../../catalog/contents/look-ups/models.js';
import type { PageRequest } from '../../catalog/contents/look-ups/page.js';
import type { Resolvers } from '../../generated/graphql.js';
import { scriptedCast } from '../../scenes/cast.js';
import { stemOf } from '../../scenes/scene-file.js';
import { loader } from '../batching.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import { Page, pageSize } from '../page.js';
import type { CastAnimation, CastMember as CastMemberSource, Model, Scene } from '../sources.js';
import { scriptOf } from './missions.js';
import { ownedScenes } from './scenes.js';

/** A scene that a mod inherits is cast by the mod's script. */
export async function castIn(context: Context, scene: Scene): Promise<CastMemberSource[]> {
  const { assetId: sceneId } = scene;
  const script = scene.isInherited ? await scriptOf(context, scene) : undefined;
  if (!scene.isInherited) return load.cast(context, sceneId);
  const seenFrom = scene.collectionName;
  if (!script?.cast.length)
    return (await load.cast(context, sceneId)).map((member) => ({ ...member, seenFrom }));
  return scriptedCast(script).map(({ model, headOf = null, animations, ...member }) => ({
    ...member,
    seenFrom,
    sceneId,
    modelName: model,
    headOf,
    played: animations.map((animation, index) => ({
      ...animation,
      sceneId,
      part: 0,
      castIndex: member.index,
      index,
      lowerName: animation.name,
      lowerFaceName: animation.faceName,
    })),
  }));
}

export async function animationsOf(
  context: Context,
  { sceneId, part, index, played }: CastMemberSource,
): Promise<CastAnimation[]> {
  return (
    played ??
    (await load.castAnimations(context, sceneId)).filter(
      (own) => own.part === part && own.castIndex === index,
    )
  );
}

const heldModel = loader(async (db, names: string[]) => {
  const held = new Set((await modelAssetsNamed(db, names)).map(({ name }) => stemOf(name)));
  return names.map((name) => held.has(name));
});

export const castResolvers: Resolvers = {
  Query: {
    async model(_, { name, includeUnused }, context) {
      const key = name.toLowerCase();
      const used = await load.model(context, key);
      if (used) return used;
      const isKnown = isMapModel(context.db, key) || (includeUnused && (await heldModel(context, key)));
      return isKnown ? { name: key } : null;
    },
    models(_, args, { db }) {
      const within = args.collection == null ? undefined : requireCollection(db, args.collection);
      const find = (page: PageRequest): string[] =>
        findModels(db, args.nameContains ?? '', page, !!args.includeUnused, within);
      return new Page<Model>(args, {
        fetch: (page) => find(page).map((name) => ({ name })),
        count: () => find({ limit: -1 }).length,
        sortKeyOf: (model) => model.name,
      });
    },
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

    animations: (member, _, context) => animationsOf(context, member),
  },
  CastAnimation: {
    async set({ sceneId, lowerName }, _, context) {
      const holder = (await load.sceneOfAsset(context, sceneId))?.ifpAssetId;
      const sets = holder ? await load.sets(context, holder) : [];
      return sets.find((set) => set.name?.toLowerCase() === lowerName) ?? null;
    },
  },
};
