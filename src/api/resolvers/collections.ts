import { GAMES } from '../../core/game.js';
import { formerNameOf, removedCollections } from '../../catalog/changes/collections.js';
import { fontsOf, limitsOf, listCollections } from '../../catalog/contents/collections.js';
import type { CollectionFacts } from '../../catalog/contents/look-ups/collection-facts.js';
import { layersOf, searchOrderOf } from '../../catalog/contents/overlay.js';
import type { Resolvers } from '../../generated/graphql.js';
import { gameLimits } from '../../scenes/game-limits.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Collection } from '../sources.js';
import { revisionsPage } from './files.js';

export function collectionNamed(context: Context, name: string): Promise<Collection> {
  return load.collection(context, name) as Promise<Collection>;
}

async function factsOf(context: Context, names: string[]): Promise<CollectionFacts[]> {
  return (await Promise.all(names.map((name) => load.collectionFacts(context, name)))).flatMap(
    (facts) => facts ?? [],
  );
}

async function archiveRolesOf(context: Context, collection: Collection): Promise<string[]> {
  return (await factsOf(context, layersOf(collection))).flatMap((facts) => facts.archiveRoles);
}

export async function languagesOf(context: Context, collection: Collection): Promise<string[]> {
  return [
    ...new Set((await factsOf(context, searchOrderOf(collection))).flatMap((facts) => facts.languages)),
  ].sort();
}

export const collectionResolvers: Resolvers = {
  Query: {
    collections: (_, _args, { db }) => listCollections(db),
    collection: (_, { name }, context) => load.collection(context, name.toLowerCase()),
    removedCollections: async (_, _args, { db }) =>
      (await removedCollections(db)).map((removed) => ({
        ...removed,
        id: removed.name,
        name: formerNameOf(removed),
        removedAt: removed.removedAt ?? '',
      })),
  },
  TextFile: { revisions: (text, args, context) => revisionsPage(context, text, args) },
  Collection: {
    isDemo: (collection) => collection.demo,
    modelCount: async ({ name }, _, context) => (await load.modelCount(context, name))?.count ?? 0,
    animationFileCount: async ({ name }, _, context) =>
      (await load.collectionFacts(context, name))?.animationFileCount ?? 0,
    languages: (collection, _, context) => languagesOf(context, collection),
    textFiles: ({ name }, _, context) => load.textFiles(context, name),
    fonts: (collection) =>
      Object.entries(fontsOf(collection)).map(([language, map = '']) => ({ language, map })),
    sourceUrl: ({ name, game }, _, { origin }) =>
      origin && game ? `${origin}/downloads/${name}/source` : null,
    limits(collection) {
      const stock = collection.game ? gameLimits(collection.game) : {};
      return Object.entries(limitsOf(collection)).map(([name, value = 0]) => ({
        name,
        value,
        stock: stock[name] ?? value,
      }));
    },
    async archiveUrl(collection, _, context) {
      const isPossible = context.origin && (await archiveRolesOf(context, collection)).length > 0;
      return isPossible ? `${context.origin}/downloads/${collection.name}/img` : null;
    },
    async modUrl(collection, { name }, context) {
      const mods = collection.game && GAMES[collection.game].mods;
      if (!mods) return null;
      const standsOnArchive =
        mods.archive === 'whole' && (await archiveRolesOf(context, collection)).includes('CUTSCENES');
      const { scenes, text } = standsOnArchive ? {} : await load.differsFromGame(context, collection);
      // Where a mod ships the whole archive, only one of text alone does without the game's.
      const hasChanges = mods.archive === 'whole' ? text && !scenes : scenes || text;
      if (!context.origin || !(standsOnArchive || hasChanges)) return null;
      return `${context.origin}/downloads/${collection.name}/mod${name ? `?${new URLSearchParams({ name }).toString()}` : ''}`;
    },
  },
};
