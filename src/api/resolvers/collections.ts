import type { ExportOptions } from '../../catalog/export/format.js';
import type { CollectionFacts } from '../../catalog/contents/look-ups/collection-facts.js';
import {
  fontsOf,
  formerNameOf,
  layersOf,
  limitsOf,
  listCollections,
  removedCollections,
  searchOrderOf,
} from '../../catalog/contents/look-ups/index.js';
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

export function downloadUrl(
  { origin }: Context,
  collection: string,
  form: string,
  { name, ship = [], try: isTried }: ExportOptions = {},
): string | null {
  const query = new URLSearchParams(name ? { name } : {});
  for (const answer of ship) query.append('ship', answer);
  if (isTried) query.set('try', 'true');
  const search = query.size > 0 ? `?${query.toString()}` : '';
  return origin && `${origin}/downloads/${encodeURIComponent(collection)}/${form}${search}`;
}

export const collectionResolvers: Resolvers = {
  Query: {
    collections: (_, _args, { db }) => listCollections(db),
    collection: (_, { name }, context) => load.collection(context, name.toLowerCase()),
    removedCollections: (_, _args, { db }) =>
      removedCollections(db).map((removed) => ({
        ...removed,
        id: removed.name,
        name: formerNameOf(removed.name),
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
    sourceUrl: ({ name, game }, _, context) => game && downloadUrl(context, name, 'source'),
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
      return isPossible ? downloadUrl(context, collection.name, 'img') : null;
    },
    async modUrl({ name: collection }, { name }, context) {
      const isPossible = context.origin && (await load.canMakeMod(context, collection));
      return isPossible ? downloadUrl(context, collection, 'mod', { name: name ?? undefined }) : null;
    },
  },
};
