import { compare } from '../../catalog/compare.js';
import {
  countScenes,
  deletedSceneIds,
  findScenes,
  type SceneFilter,
  type SceneOwner,
} from '../../catalog/look-ups/scenes.js';
import { aliasesOf } from '../../catalog/seed.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import { Connection, type PageArguments } from '../connection.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Scene, SceneConnection } from '../sources.js';
import { collectionNamed } from './collections.js';
import { revisionsPage } from './files.js';

const sortKeyOf = (scene: Scene): string => scene.id;

/** The scenes of one model or collection, fetched together with those of the others in the response. */
export function ownedScenes(
  context: Context,
  kind: SceneOwner,
  owner: string,
  args: PageArguments & { filter?: SceneFilter | null },
): SceneConnection {
  const filter = args.filter ?? {};
  return new Connection(args, {
    fetch: (page) => load.scenesOf(context, owner, { kind, filter, page }),
    count: () => load.sceneCountOf(context, owner, { kind, filter }),
    sortKeyOf,
  });
}

const sceneFields = {
  collection: (scene, _, context) => collectionNamed(context, scene.collectionName),
  aliases: ({ game, name }) => aliasesOf(game, name),
  revisions: (scene, args, context) => revisionsPage(context, scene, args),
  async cast(scene, { model }, context) {
    const cast = await load.cast(context, scene.assetId);
    return model == null ? cast : cast.filter((member) => member.modelName === model.toLowerCase());
  },
  subtitles: (scene, _, context) => load.subtitles(context, scene.assetId),
  files: (scene, _, context) => load.files(context, { assetId: scene.assetId, number: scene.revision }),
  diagnostics: (scene, _, context) => load.diagnostics(context, scene.assetId),
} satisfies ClassicSceneResolvers & Gta4SceneResolvers;

export const sceneResolvers: Resolvers = {
  Query: {
    scene: (_, { id }, context) => load.scene(context, id),
    scenes: (_, args, { db }) =>
      new Connection(args, {
        fetch: (page) => findScenes(db, [args.filter ?? {}], page),
        count: () => countScenes(db, args.filter ?? {}),
        sortKeyOf,
      }),
    deletedScenes: (_, _args, { db }) => deletedSceneIds(db),
    diff: (_, { from, to }, { db }) => compare(db, from, to),
  },
  Scene: { __resolveType: (scene) => (scene.game === 'GTA4' ? 'Gta4Scene' : 'ClassicScene') },
  ClassicScene: sceneFields,
  Gta4Scene: sceneFields,
  Collection: {
    scenes: (collection, args, context) => ownedScenes(context, 'collection', collection.name, args),
  },
};
