import { compare } from '../../catalog/actions/compare.js';
import { wordChangesOf } from '../../catalog/contents/look-ups/changes.js';
import { deletedSceneIds } from '../../catalog/contents/look-ups/history.js';
import { aliasesOf, findAsset, SCENE_KIND } from '../../catalog/contents/look-ups/index.js';
import { scenesAsPlayed } from '../../catalog/contents/look-ups/missions.js';
import {
  countScenes,
  findScenes,
  sceneEvenInherited,
  type SceneFilter,
  type SceneOwner,
} from '../../catalog/contents/look-ups/scenes.js';
import { isClassic } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import { revisionTitle } from '../../render/revision-title.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import { Page, pageSize, type PageArguments } from '../page.js';
import type { File, Scene, SceneConnection } from '../sources.js';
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

export async function filesOfScene(
  context: Context,
  { assetId, revision, collectionName, name, isInherited }: Scene,
): Promise<File[]> {
  const collection = await collectionNamed(context, collectionName);
  if (!collection.base || isInherited) return load.files(context, { assetId, number: revision });
  return (await load.filesOfModScene(context, { collection, name })).map((file) => ({
    ...file,
    unstored: file.bytes,
  }));
}

const sceneFields = {
  collection: (scene, _, context) => collectionNamed(context, scene.collectionName),
  aliases: ({ game, name }) => aliasesOf(game, name),
  isInherited: ({ isInherited = false }) => isInherited,
  revision: ({ isInherited, revision }) => (isInherited ? 0 : revision),
  revisions(scene, args, context) {
    // A mod that is back at its game's scene still has its own history of it.
    const assetId = scene.isInherited
      ? findAsset(context.db, scene.collectionName, SCENE_KIND, scene.name)?.id
      : scene.assetId;
    return assetId === undefined ? [] : revisionsPage(context, { assetId }, args);
  },
  async wordChanges(scene, { first }, context) {
    const keys = [...new Set((await subtitlesIn(context, scene)).map(({ key }) => key.toUpperCase()))];
    return wordChangesOf(context.db, scene.collectionName, keys, pageSize(first)).map((own) => ({
      ...own,
      title: revisionTitle(own.summary),
    }));
  },
  async cast(scene, { model }, context) {
    const cast = await castIn(context, scene);
    return model == null ? cast : cast.filter((member) => member.modelName === model.toLowerCase());
  },
  subtitles: (scene, _, context) => subtitlesIn(context, scene),
  files: (scene, _, context) => filesOfScene(context, scene),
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
    diff(_, { from, to }, { db, store }) {
      const comparison = compare(db, from, to);
      // The diff of two unlike scenes would hold their whole files.
      return store.showsFiles
        ? comparison
        : { ...comparison, scenes: comparison.scenes.map((scene) => ({ ...scene, diff: '' })) };
    },
  },
  Scene: { __resolveType: (scene) => (isClassic(scene.game) ? 'ClassicScene' : 'Gta4Scene') },
  ClassicScene: sceneFields,
  Gta4Scene: sceneFields,
  Collection: {
    scenes: (collection, args, context) => ownedScenes(context, 'collection', collection.name, args),
  },
};
