import { keysFromRows } from '../../catalog/indexing/camera-rows.js';
import { type CameraKey, dialectOf, type KeyValue, type TrackName } from '../../formats/camera/document.js';
import type { Vec3 } from '../../formats/records/fields.js';
import type { Resolvers } from '../../generated/graphql.js';
import { sampleShot } from '../../scenes/camera/path.js';
import { poseSampler } from '../../scenes/camera/pose.js';
import { shotsOf } from '../../scenes/camera/shots.js';
import { cameraDurationMs } from '../../scenes/camera/timing.js';
import { tidy } from '../../scenes/timeline.js';
import { load } from '../loaders.js';
import { pageSize } from '../page.js';
import type { Camera } from '../sources.js';

const keysOf =
  <Value extends KeyValue>(track: TrackName) =>
  ({ keys }: Camera) =>
    (keys[track] as CameraKey<Value>[]).map((key, index) => ({
      ...key,
      index,
      timeMs: tidy(key.seconds * 1000),
    }));

export const cameraResolvers: Resolvers = {
  ClassicScene: {
    async camera(scene, _, context) {
      if (!scene.hasCamera) return null;
      return {
        keys: keysFromRows(await load.cameraKeys(context, scene.assetId)),
        dialect: dialectOf(scene.game),
      };
    },
  },
  Camera: {
    fov: keysOf<number>('fov'),
    roll: keysOf<number>('roll'),
    position: keysOf<Vec3>('position'),
    target: keysOf<Vec3>('target'),
    durationMs: ({ keys }) => cameraDurationMs(keys),
    shots: (camera) => shotsOf(camera.keys, camera.dialect).map((shot) => ({ ...shot, camera })),
    poseAt({ keys, dialect }, { timeMs }) {
      const pose = poseSampler(keys, dialect)(timeMs);
      return pose && { timeMs, ...pose };
    },
  },
  Shot: {
    poses: (shot, { count }) =>
      sampleShot(shot.camera.keys, shot.camera.dialect, shot, pageSize(count, 'count')),
  },
};
