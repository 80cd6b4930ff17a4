import {
  type ChangeReport,
  importSound,
  removeSound,
  type SceneSound,
  soundsOfEach,
} from '../../catalog/actions/sound.js';
import { GAMES } from '../../core/game.js';
import { locatingErrors } from '../../core/input-error.js';
import { isPrint } from '../../formats/scm/waits.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import { loader } from '../batching.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Collection, Scene } from '../sources.js';
import { uploadOf } from './collection-mutations.js';
import { scriptOf } from './missions.js';
import { payloadOf } from './payload.js';
import { pathOf } from './stage.js';

const NOTHING = { changed: [], warnings: [] };

const finders = loader(async (db, names: string[], _: void, context) => {
  const collections = await Promise.all(names.map((name) => load.collection(context, name)));
  return soundsOfEach(db, collections as Collection[]);
});

async function soundOf(context: Context, { collectionName, name }: Scene): Promise<SceneSound> {
  return (await finders(context, collectionName))(name);
}

const soundFields = {
  async sound(scene, _, context) {
    const [{ track }, { origin }] = [await soundOf(context, scene), context];
    if (!track) return null;
    const { collectionName, name } = scene;
    const url =
      origin && `${origin}/sounds/${pathOf(collectionName, name)}?version=${track.version.slice(0, 16)}`;
    return { durationMs: track.durationMs, url, isOwn: track.collection === collectionName };
  },
  soundProblem: async (scene, _, context) => (await soundOf(context, scene)).problem ?? null,
} satisfies ClassicSceneResolvers & Gta4SceneResolvers;

export const soundResolvers: Resolvers = {
  ClassicScene: {
    ...soundFields,
    async scriptWaits(scene, _, context) {
      const script = GAMES[scene.game].cut ? undefined : await scriptOf(context, scene);
      return (
        script?.waits.map(({ steps, ...wait }) => ({
          ...wait,
          steps: steps.map((step) =>
            isPrint(step) ? step : { key: step.clears === true ? null : step.clears },
          ),
        })) ?? null
      );
    },
  },
  Gta4Scene: soundFields,
  Mutation: {
    soundImport: (_, { id, file, ...guard }, context) =>
      payloadOf<ChangeReport>(context, NOTHING, () =>
        importSound(
          context.store,
          id,
          locatingErrors({ field: ['file'] }, () => uploadOf(file)),
          guard,
        ),
      ),
    soundRemove: (_, { id, ...guard }, context) =>
      payloadOf<ChangeReport>(context, NOTHING, () => removeSound(context.store, id, guard)),
  },
};
