import { copyScene, makeScene } from '../../catalog/actions/add-scene.js';
import { changeSceneName, editScene, type SceneResult } from '../../catalog/actions/edit-scene.js';
import { describeScene } from '../../catalog/actions/notes.js';
import { deleteScene, dropScene, restoreScene, revertScene } from '../../catalog/actions/scene-history.js';
import { sceneEvenInherited } from '../../catalog/contents/look-ups/scenes.js';
import type { Numbered } from '../../catalog/history/transact.js';
import type { Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import { unifiedDiff } from '../../scenes/compare/unified-diff.js';
import type { Context } from '../context.js';
import { fileFrom } from '../file-contents.js';
import { load } from '../loaders.js';
import { atOwnRevision, payloadOf } from './payload.js';
import { filesOfScene } from './scenes.js';

type Payload = ResolversParentTypes['ScenePayload'];

const EMPTY: Omit<Payload, 'userErrors'> = { files: [], changes: [], warnings: [] };

export function scenePayload(
  context: Context,
  mutate: () => Promise<SceneResult>,
  argument?: string,
  isDeletion = false,
): Promise<Payload> {
  const describe = async (): Promise<typeof EMPTY & Numbered> => {
    const { id, asset, before, after, changes, warnings, stored, changeNumber } = await mutate();
    const files = after.files.map((file) => fileFrom(file, stored || before.files.includes(file)));
    // A deletion gives no scene, even where the game's now shows through.
    const scene = isDeletion ? await load.scene(context, id) : sceneEvenInherited(context.db, id);
    return {
      scene: atOwnRevision(scene, asset),
      files,
      diff: unifiedDiff(before, after),
      changes,
      warnings,
      changeNumber,
    };
  };
  return payloadOf(context, EMPTY, describe, argument);
}

export const sceneMutations: Resolvers = {
  Mutation: {
    sceneEdit: (_, { id, edits, ...guard }, context) =>
      scenePayload(context, () => editScene(context.store, id, edits, guard), 'edits'),
    sceneRevert: (_, { id, toRevision, ...guard }, context) =>
      scenePayload(context, () => revertScene(context.store, id, toRevision, guard)),
    sceneCreate: (_, { input }, context) =>
      scenePayload(context, () => makeScene(context.store, input), 'input'),
    sceneCopy: (_, request, context) =>
      scenePayload(context, () => copyScene(context.store, request), 'name'),
    sceneRename: (_, { id, name, ...guard }, context) =>
      scenePayload(context, () => changeSceneName(context.store, id, name, guard), 'name'),
    sceneDelete: (_, { id, ...guard }, context) =>
      scenePayload(context, () => deleteScene(context.store, id, guard), undefined, true),
    sceneDrop: (_, { id, ...guard }, context) =>
      scenePayload(context, () => dropScene(context.store, id, guard)),
    sceneRestore: (_, { id }, context) => scenePayload(context, () => restoreScene(context.store, id)),
    sceneDescribe: (_, { id, ...description }, context) =>
      payloadOf<typeof EMPTY>(context, EMPTY, async () => {
        const described = await describeScene(context.store, id, description);
        const scene = sceneEvenInherited(context.db, described.id);
        return {
          ...EMPTY,
          ...described,
          scene,
          files: scene ? await filesOfScene(context, scene) : [],
          diff: '',
        };
      }),
  },
};
