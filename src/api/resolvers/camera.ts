import { keysFromRows } from '../../catalog/contents/look-ups/index.js';
import type { SceneRow } from '../../catalog/contents/look-ups/scenes.js';
import { GAMES } from '../../core/game.js';
import type { CameraKey, KeyValue, TrackName } from '../../formats/camera/document.js';
import type { Vec3 } from '../../formats/records/fields.js';
import type { Resolvers } from '../../generated/graphql.js';
import { sampleShot } from '../../scenes/camera/path.js';
import { poseSampler } from '../../scenes/camera/pose.js';
import { shotsOf } from '../../scenes/camera/shots.js';
import { cameraDurationMs } from '../../scenes/camera/timing.js';
import { tidy } from '../../scenes/timeline.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import { pageSize } from '../page.js';
import type { Camera, Shot } from '../sources.js';

const keysOf =
  <Value extends KeyValue>(track: TrackName) =>
  ({ keys }: Camera) =>
    (keys[track] as CameraKey<Value>[]).map((key, index) => ({
      ...key,
      index,
      timeMs: tidy(key.seconds * 1000),
    }));

export async function cameraOf(context: Context, scene: SceneRow): Promise<Camera | null> {
  if (!scene.hasCamera) return null;
  return {
    keys: keysFromRows(await load.cameraKeys(context, scene.assetId)),
    dialect: GAMES[scene.game].cameraDialect,
  };
}

export function keyedShots({ keys, dialect }: Camera): Shot[] {
  return shotsOf(keys, dialect).map((shot) => ({
    ...shot,
    sample: (count) => sampleShot(keys, dialect, shot, count),
  }));
}

export const cameraResolvers: Resolvers = {
  ClassicScene: { camera: (scene, _, context) => cameraOf(context, scene) },
  Camera: {
    fov: keysOf<number>('fov'),
    roll: keysOf<number>('roll'),
    position: keysOf<Vec3>('position'),
    target: keysOf<Vec3>('target'),
    durationMs: ({ keys }) => cameraDurationMs(keys),
    shots: keyedShots,
    poseAt({ keys, dialect }, { timeMs }) {
      const pose = poseSampler(keys, dialect)(timeMs);
      return pose && { timeMs, ...pose };
    },
  },
  Shot: {
    poses: (shot, { count }) => shot.sample(pageSize(count, 'count')),
  },
};
