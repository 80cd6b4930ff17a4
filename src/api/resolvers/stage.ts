import { describeModels, loadStage } from '../../catalog/contents/look-ups/index.js';
import type { StageRequest } from '../../catalog/contents/stage/load-stage.js';
import { isClassic } from '../../core/game.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import { stillOf } from '../../render/still.js';
import { placeOf, poseTake, positionOf, takesAt } from '../../stage/poses.js';
import type { Stage } from '../../stage/stage.js';
import { sampleViews } from '../../stage/view.js';
import { loader } from '../batching.js';
import type { Context } from '../context.js';
import { pageSize } from '../page.js';
import type { Scene } from '../sources.js';
import { cameraOf, keyedShots } from './camera.js';
import { collectionNamed } from './collections.js';

/** Each reads its scene's files, which the query's cost allows for. */
const stages = loader(async (db, ids: string[], request: StageRequest) => {
  const loaded: Stage[] = [];
  for (const id of ids) loaded.push(await loadStage(db, id, request));
  return loaded;
});

async function stageFor(context: Context, { id, revision }: Scene, standIns: boolean): Promise<Stage | null> {
  return revision === 0 ? null : stages(context, id, { standIns });
}

export const pathOf = (...parts: string[]): string => parts.map(encodeURIComponent).join('/');

const stageFields = {
  durationSource({ durationMs, game, hasCamera }) {
    if (durationMs === null) return null;
    return !isClassic(game) ? 'SECTIONS' : hasCamera ? 'CAMERA' : 'ANIMATION';
  },
  async shots(scene, _, context) {
    if (isClassic(scene.game)) {
      const camera = await cameraOf(context, scene);
      return camera ? keyedShots(camera) : [];
    }
    const stage = scene.hasCamera ? await stageFor(context, scene, true) : null;
    if (!stage) return [];
    const { camera, origin } = stage;
    return camera.shots.map((shot) => ({
      ...shot,
      sample: (count: number) => sampleViews(camera, origin, shot, count),
    }));
  },
  async viewAt(scene, { timeMs }, context) {
    return scene.hasCamera ? ((await stageFor(context, scene, true))?.camera.viewAt(timeMs) ?? null) : null;
  },
  async posesAt(scene, { timeMs }, context) {
    const stage = await stageFor(context, scene, false);
    return (stage?.actors ?? []).flatMap((actor) =>
      (stage ? takesAt(stage, actor, timeMs) : []).flatMap((take) => {
        if (!stage || !take.clip) return [];
        const pose = poseTake(stage, actor, take, timeMs);
        const bones = (actor.look === 'MARKER' ? [] : actor.model.bones).map(({ id, name }, index) => ({
          id,
          name: name || null,
          position: placeOf(pose.bones[index] ?? pose.origin),
        }));
        return [
          { model: { name: actor.name }, animation: take.clip.name, position: positionOf(pose), bones },
        ];
      }),
    );
  },
  async storyboard(scene, { first, after }, context) {
    const stage = scene.hasCamera ? await stageFor(context, scene, true) : null;
    if (!stage) return [];
    const stills = stage.camera.shots.map((shot, index) => ({ ...shot, number: index + 1, stage }));
    return stills.filter(({ number }) => number > (after ?? 0)).slice(0, pageSize(first));
  },
  stageUrl({ collectionName, name, revision: latest }, { revision }, { origin }) {
    const number = revision ?? latest;
    const isThere = number >= 1 && number <= latest;
    return origin && isThere
      ? `${origin}/stages/scenes/${pathOf(collectionName, name)}?revision=${number}`
      : null;
  },
} satisfies ClassicSceneResolvers & Gta4SceneResolvers;

const modelFiles = loader((db, names: string[]) => describeModels(db, names));

export const stageResolvers: Resolvers = {
  ClassicScene: stageFields,
  Gta4Scene: stageFields,
  Still: { svg: ({ stage, startMs, endMs }) => stillOf(stage, (startMs + endMs) / 2) },
  Model: { files: ({ name }, _, context) => modelFiles(context, name) },
  ModelFile: {
    collection: ({ collection }, _, context) => collectionNamed(context, collection),
    stageUrl: ({ collection, name }, _, { origin }) =>
      origin && `${origin}/stages/models/${pathOf(collection, name)}`,
  },
};
