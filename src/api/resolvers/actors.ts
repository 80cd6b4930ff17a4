import { type ActorsFit, directActor, importActors } from '../../catalog/actions/actors.js';
import { fitModel } from '../../catalog/actions/fit-model.js';
import { areasOf, parseId, requireCollection, stageFile } from '../../catalog/contents/look-ups/index.js';
import { sceneEvenInherited } from '../../catalog/contents/look-ups/scenes.js';
import { locatingErrors } from '../../core/input-error.js';
import type { FileInput, Resolvers } from '../../generated/graphql.js';
import { given } from '../../scenes/edits/target.js';
import { loader } from '../batching.js';
import type { Scene } from '../sources.js';
import { uploadOf } from './collection-mutations.js';
import { scenePayload } from './scene-mutations.js';

const uploadIn = (field: string, file: FileInput): ReturnType<typeof uploadOf> =>
  locatingErrors({ field: [field] }, () => uploadOf(file));

const loadAreas = loader((db, names: string[]) =>
  names.map((name) => areasOf(db, requireCollection(db, name))),
);

export const actorResolvers: Resolvers = {
  Query: {
    async modelFit(_, { file, textures, ...options }, { db }) {
      const txd = textures ? uploadIn('textures', textures) : undefined;
      const { fit, drawnIn } = await fitModel(db, { ...given(options), dff: uploadIn('file', file), txd });
      return { ...fit, drawnIn };
    },
  },
  ClassicScene: {
    area: async ({ id, name }, _, context) =>
      (await loadAreas(context, parseId(id).collection)).get(name) ?? null,
  },
  ModelFit: {
    async stage({ model, drawnIn }, { scene }, { db, store }) {
      const drawn = drawnIn.get(scene);
      if (!drawn || !store.showsFiles) return null;
      return (await stageFile(db, 'scenes', scene, { tried: new Map([[model, drawn]]) })).toString('base64');
    },
  },
  SceneFit: {
    scene: ({ id }, _, { db }) => sceneEvenInherited(db, id) as Scene,
  },
  Mutation: {
    async actorsImport(_, { id, file, ...options }, context) {
      let fit: ActorsFit = { actors: [], camera: null };
      const mutate = async (): ReturnType<typeof importActors> =>
        (fit = await importActors(context.store, id, uploadIn('file', file), given(options)));
      const payload = await scenePayload(context, mutate, 'file');
      return { ...payload, __typename: undefined, actors: fit.actors, camera: fit.camera };
    },
    actorAdd: (_, { id, model, ...request }, context) =>
      scenePayload(context, () => directActor(context.store, id, { model }, request), 'model'),
    actorUpdate: (_, { id, index, expectedModel, expectedAnimation, ...request }, context) =>
      scenePayload(
        context,
        () => directActor(context.store, id, { index, expectedModel, expectedAnimation }, request),
        'index',
      ),
  },
};
