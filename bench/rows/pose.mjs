import assert from 'node:assert/strict';
import * as three from 'three';
import { boneAt } from '../../dist/animation/model/model.js';
import { emptyPose, poseBones } from '../../dist/animation/model/pose.js';
import { Random, times } from '../game/random.mjs';
import { race } from '../measure.mjs';

const [ACTORS, BONES, SECONDS, KEYS_A_SECOND] = [10, 61, 60, 15];
const FRAMES_A_ROUND = 30;

function actorOf(random) {
  const keyTimes = Float32Array.from(times(SECONDS * KEYS_A_SECOND + 1, (key) => key / KEYS_A_SECOND));
  const channel = (valueOf) => ({
    times: keyTimes,
    values: Float32Array.from([...keyTimes].flatMap(valueOf)),
  });
  const turn = () => new three.Quaternion(...random.point(0.2), 1).normalize().toArray();
  const bones = times(BONES, (index) => boneAt(`b${index}`, index, Math.ceil(index / 2) - 1, [0.1, 0, 0]));
  const tracks = bones.map((_, bone) => ({
    bone,
    rotation: channel(turn),
    position: bone === 0 ? channel(() => random.point(2)) : undefined,
  }));
  return { bones, clip: { name: 'clip', seconds: SECONDS, tracks }, pose: emptyPose(bones) };
}

function inThree({ bones, clip }) {
  const root = new three.Group();
  const nodes = bones.map(({ name }) => Object.assign(new three.Bone(), { name }));
  bones.forEach(({ parent, position }, index) => {
    nodes[index].position.fromArray(position);
    (nodes[parent] ?? root).add(nodes[index]);
  });
  const tracks = clip.tracks.flatMap(({ bone, rotation, position }) => [
    new three.QuaternionKeyframeTrack(`b${bone}.quaternion`, rotation.times, rotation.values),
    ...(position
      ? [new three.VectorKeyframeTrack(`b${bone}.position`, position.times, position.values)]
      : []),
  ]);
  const mixer = new three.AnimationMixer(root);
  mixer.clipAction(new three.AnimationClip('clip', SECONDS, tracks)).play();
  return { root, mixer, last: nodes.at(-1) };
}

/** Both sides play on at 30 frames a second, and end with each bone's matrix in the world. */
export async function pose() {
  const actors = times(ACTORS, (index) => actorOf(new Random(600 + index)));
  const mixed = actors.map(inThree);
  const playing = (poseAt) => {
    let frame = 0;
    return () => times(FRAMES_A_ROUND, () => poseAt((++frame / 30) % SECONDS));
  };
  const { ours, theirs } = await race(
    {
      ours: playing((seconds) =>
        actors.forEach(({ bones, clip, pose }) => poseBones(bones, clip, seconds, undefined, pose)),
      ),
      theirs: playing(() =>
        mixed.forEach(({ root, mixer }) => mixer.update(1 / 30) && root.updateMatrixWorld()),
      ),
    },
    { warmUps: 20, rounds: 110 },
  );
  const place = new three.Vector3().fromArray(actors[0].pose.at(-1), 12);
  assert(place.distanceTo(mixed[0].last.getWorldPosition(new three.Vector3())) < 0.001);
  const ms = [ours, theirs].map((total) => total / FRAMES_A_ROUND);
  return [{ work: 'Pose ten actors of 61 bones for a frame', against: 'AnimationMixer', ms, most: 1.5 }];
}
