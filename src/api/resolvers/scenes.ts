import { isClassic } from '../../core/game.js';
import { compare } from '../../catalog/compare.js';
import { deletedSceneIds } from '../../catalog/contents/look-ups/history.js';
import { scenesAsPlayed } from '../../catalog/contents/look-ups/missions.js';
import {
  countScenes,
  findScenes,
  sceneEvenInherited,
  type SceneFilter,
  type SceneOwner,
} from '../../catalog/contents/look-ups/scenes.js';
import { aliasesOf } from '../../catalog/contents/seed.js';
import { InputError } from '../../core/input-error.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import { revisionTitle } from '../../render/revision-title.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import { Page, type PageArguments, pageSize } from '../page.js';
import type { Scene, SceneConnection } from '../sources.js';
import { castIn } from './cast.js';
import { collectionNamed } from './collections.js';
import { revisionsPage } from './files.js';
import { subtitlesIn } from './subtitles.js';

const sortKeyOf = (scene: Scene): string => scene.id;

function pageWithInherited(context: Context, args: PageArguments, filter: SceneFilter): SceneConnection {
  const { collection: name } = filter;
  if (name == null)
    throw new InputError(
      'INVALID_VALUE',
      'The filter "inherited" needs a "collection": the mod that inherits.',
    );
  let found: Promise<Scene[]> | undefined;
  const all = (): Promise<Scene[]> =>
    (found ??= load
      .collection(context, name.toLowerCase())
      .then((mod) => (mod ? scenesAsPlayed(context.db, mod, filter) : [])));
  return new Page(args, {
    fetch: async ({ limit, after = '' }) => (await all()).filter(({ id }) => id > after).slice(0, limit),
    count: async () => (await all()).length,
    sortKeyOf,
  });
}

/** The scenes of one model or collection, fetched together with those of the others in the response. */
export function ownedScenes(
  context: Context,
  kind: SceneOwner,
  owner: string,
  args: PageArguments & { filter?: SceneFilter | null },
): SceneConnection {
  const filter = args.filter ?? {};
  if (filter.inherited) return pageWithInherited(context, args, { ...filter, [kind]: owner });
  return new Page(args, {
    fetch: (page) => load.scenesOf(context, owner, { kind, filter, page }),
    count: () => load.sceneCountOf(context, owner, { kind, filter }),
    sortKeyOf,
  });
}

const sceneFields = {
  collection: (scene, _, context) => collectionNamed(context, scene.collectionName),
  aliases: ({ game, name }) => aliasesOf(game, name),
  isInherited: ({ isInherited = false }) => isInherited,
  revision: ({ isInherited, revision }) => (isInherited ? 0 : revision),
  revisions: (scene, args, context) => (scene.isInherited ? [] : revisionsPage(context, scene, args)),
  async wordChanges(scene, { first }, context) {
    const [subtitles, revisions] = await Promise.all([
      subtitlesIn(context, scene),
      load.textRevisions(context, scene.collectionName),
    ]);
    const keys = [...new Set(subtitles.map(({ key }) => key.toUpperCase()))];
    return revisions
      .map((own) => ({
        ...own,
        title: revisionTitle(own.summary),
        changes: keys.flatMap((key) => own.changes.get(key) ?? []),
      }))
      .filter(({ changes }) => changes.length > 0)
      .slice(0, pageSize(first));
  },
  async cast(scene, { model }, context) {
    const cast = await castIn(context, scene);
    return model == null ? cast : cast.filter((member) => member.modelName === model.toLowerCase());
  },
  subtitles: (scene, _, context) => subtitlesIn(context, scene),
  files: (scene, _, context) => load.files(context, { assetId: scene.assetId, number: scene.revision }),
  diagnostics: (scene, _, context) => load.diagnostics(context, scene.assetId),
} satisfies ClassicSceneResolvers & Gta4SceneResolvers;

export const sceneResolvers: Resolvers = {
  Query: {
    scene: (_, { id, inherited }, context) =>
      inherited ? sceneEvenInherited(context.db, id) : load.scene(context, id),
    scenes(_, args, context) {
      const filter = args.filter ?? {};
      if (filter.inherited) return pageWithInherited(context, args, filter);
      return new Page(args, {
        fetch: (page) => findScenes(context.db, [filter], page),
        count: () => countScenes(context.db, filter),
        sortKeyOf,
      });
    },
    deletedScenes: (_, _args, { db }) => deletedSceneIds(db),
    diff: (_, { from, to }, { db }) => compare(db, from, to),
  },
  Scene: { __resolveType: (scene) => (isClassic(scene.game) ? 'ClassicScene' : 'Gta4Scene') },
  ClassicScene: sceneFields,
  Gta4Scene: sceneFields,
  Collection: {
    scenes: (collection, args, context) => ownedScenes(context, 'collection', collection.name, args),
  },
};
