import { expect, test } from '@jest/globals';
import { posedVertices } from '../../src/animation/model/pose.js';
import { readIfp } from '../../src/formats/ifp/read.js';
import { writeIfp } from '../../src/formats/ifp/write.js';
import { createScene } from '../../src/scenes/create.js';
import { fileOf } from '../../src/scenes/scene.js';
import { addActor, updateActor } from '../../src/stage/actors/direct-actors.js';
import { stageOf } from '../../src/stage/build.js';
import { poseActor } from '../../src/stage/poses.js';
import { demoFile, demoModel, demoScene, modelIn } from '../support/actors.js';
import { readAnpk } from '../support/anpk-reader.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { expectNear } from '../support/near.js';
import { diagnosticsOf, refusalOf } from '../support/open-scene.js';

const blank = createScene('intro1a', 'SAN_ANDREAS', 4000);
const clipIn = (bytes, name, more = {}) => ({
  bytes,
  animation: readIfp(bytes).animations.find((each) => each.name.toLowerCase() === name),
  ...more,
});

/** From the scene's offset. */
function seen(scene, index, timeMs, modelOf = demoModel) {
  const stage = stageOf(scene, { modelOf });
  const { actor, bones, origin } = poseActor(stage, stage.actors[index], timeMs);
  const offset = Object.values(stage.origin);
  const at = (id) =>
    bones[
      Math.max(
        0,
        actor.model.bones.findIndex((bone) => bone.id === id),
      )
    ];
  const heights = actor.model.meshes.flatMap((mesh) =>
    [...posedVertices(mesh, bones, origin)].filter((_, k) => k % 3 === 2),
  );
  return {
    bone: (id) => [...at(id).subarray(12, 15)].map((along, axis) => along - offset[axis]),
    lowest: Math.min(...heights) - offset[2],
  };
}

// One metre along Y in a second, from far away.
const key = (timeMs, y) => ({ timeMs, rotation: { x: 0, y: 0, z: 0, w: 1 }, position: { x: 9, y, z: 3 } });
const slide = writeIfp({
  format: 'ANP3',
  name: 'props',
  animations: [{ name: 'slide', tracks: [{ bone: 'Root', boneId: null, keys: [key(0, 5), key(1000, 6)] }] }],
});

test.each([
  [false, [0, 0, 0.5, 1, 1]],
  [true, [0, 0, 0.5, 1.5, 3]],
])('a clip starts late at its place and heading, and with loops: %s goes %s', (loops, metres) => {
  const clip = clipIn(slide, 'slide', { startMs: 1000, loops });
  const { after } = addActor(
    blank,
    'CsCrate.dff',
    { clip, position: { x: 2, y: 3, z: 0.5 }, heading: 90 },
    demoModel,
  );
  const places = [0, 1000, 1500, 2500, 4000].map((timeMs) => seen(after, 0, timeMs).bone(null));
  expectNear(
    places.flatMap(([x, y]) => [x, y]),
    metres.flatMap((way) => [2 - way, 3]),
    0.003,
  );
  expectNear([seen(after, 0, 0).lowest], [0.5], 1e-4);
  expect(diagnosticsOf(after)).toEqual([]);
});

test("another scene's clip plays on another person, and stays in place when it is changed", () => {
  const direction = {
    clip: clipIn(demoFile('dock1a.ifp'), 'csmara'),
    position: { x: -1, y: 4, z: 0 },
    heading: 180,
  };
  const first = addActor(blank, 'csteo', direction, demoModel).after;
  const second = updateActor(first, 0, { clip: clipIn(demoFile('roof2a.ifp'), 'csquill') }, demoModel).after;
  for (const scene of [first, second]) {
    const { bone, lowest } = seen(scene, 0, 0);
    expectNear([...bone(0).slice(0, 2), lowest], [-1, 4, 0], 1e-3);
    // Facing south, the left hip is to the east.
    expectNear([bone(41)[0] - bone(51)[0]], [0.2], 1e-3);
    expect(Object.keys(readAnpk(fileOf(scene, 'ifp').bytes).animations)).toEqual(['csteo']);
  }
});

test('a move changes the root track alone, key for key, and takes the whole walk along', () => {
  const dock = demoScene('dock1a', 1);
  const { after } = updateActor(dock, 0, { position: { x: -8 } }, demoModel);
  const ways = [0, 6000].map((timeMs) => seen(after, 0, timeMs).bone(0).slice(0, 2));
  expectNear(ways.flat(), [-8, -2, 0, 0], 1e-3);
  const [old, next] = [dock, after].map(
    (scene) => readAnpk(fileOf(scene, 'ifp').bytes).animations.csmara.tracks,
  );
  expect(next[0].keys.map(({ seconds }) => seconds)).toEqual(old[0].keys.map(({ seconds }) => seconds));
  expect(JSON.stringify(next.slice(1)) === JSON.stringify(old.slice(1))).toBe(true);
});

test.each([
  ['NOT_FOUND', 'model', 'nobody', {}],
  ['CLIP_MISFIT', 'clip.animation', 'csteo', { clip: clipIn(slide, 'slide') }],
  ['CLIP_MISFIT', 'clip.animation', 'cscrate', { clip: clipIn(demoFile('dock1a.ifp'), 'csmara') }],
  ['INVALID_VALUE', 'clip.startMs', 'cscrate', { clip: clipIn(slide, 'slide', { startMs: 4000 }) }],
  ['INVALID_VALUE', 'position', 'cscrate', { position: { x: 1e30, y: 0, z: 0 } }],
])('%s for %s of %s', (code, field, model, direction) => {
  expect(refusalOf(() => addActor(blank, model, direction, demoModel))).toMatchObject({ code, field });
});

describeCorpus("the game's own models", () => {
  const modelOf = (name) => modelIn(corpusFile(`models/actors/${name}.dff`));

  test.each(['cscesar', 'wuzimu'])('%s stands upright with no clip', (name) => {
    const { bone } = seen(addActor(blank, name, {}, modelOf).after, 0, 0, modelOf);
    expectNear(bone(5), [0, 0, 1.68], 0.08);
  });

  test("a cutscene actor walks with ped.ifp's clip, and keeps his face", () => {
    const clip = clipIn(corpusFile('models/anim/ped.ifp'), 'walk_civi', { loops: true });
    const { after, warnings } = addActor(blank, 'cscesar', { clip }, modelOf);
    expect(warnings[0].message).toContain('left out: Jaw, L Brow, R Brow.');
    expect(readAnpk(fileOf(after, 'ifp').bytes).animations.cscesar.tracks).toHaveLength(61);
    const { bone, lowest } = seen(after, 0, 3 * clip.animation.durationMs, modelOf);
    expectNear([Math.hypot(...bone(0).slice(0, 2)), lowest], [3 * 1.72, 0], 0.03);
  });
});
