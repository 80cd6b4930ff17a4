import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { readGltf } from '../../src/formats/gltf/read.js';
import { sceneToGlb } from '../../src/render/gltf/scene.js';
import { gameLimits } from '../../src/scenes/game-limits.js';
import { fileOf } from '../../src/scenes/scene.js';
import { stageOf } from '../../src/stage/build.js';
import { fitCamera } from '../../src/stage/fit/fit-camera.js';
import { tripleOf } from '../../src/stage/view.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { datPlayer, strayOf, worstOf } from '../support/dat-player.js';
import { sceneOf } from '../support/open-scene.js';

/** A camera out to glTF and back, and how far it strays at the worst frame by each evaluator. */
async function roundTrip(dat, game, fps = 30) {
  const before = sceneOf(game, { dat });
  const { after, fit } = fitCamera(
    before,
    await readGltf(sceneToGlb(stageOf(before), fps).bytes),
    {},
    gameLimits(game),
  );
  const theirs = [dat, fileOf(after, 'dat').bytes].map((bytes) => datPlayer(bytes, game));
  const ours = [before, after].map((scene) => {
    const { camera } = stageOf(scene);
    const viewAt = (ms) => {
      const { position, forward, up, verticalFov: fov } = camera.viewAt(ms);
      return { position: tripleOf(position), forward: tripleOf(forward), up: tripleOf(up), fov };
    };
    return { viewAt };
  });
  const frames = Array.from(
    { length: (theirs[0].durationMs * fps) / 1000 },
    (_, frame) => (frame * 1000) / fps,
  );
  // The game's clock counts whole milliseconds.
  const moments = [...frames, ...frames.map(Math.floor)];
  const stray = [ours, theirs].flatMap((players) =>
    strayOf(worstOf(moments.map((ms) => players.map(({ viewAt }) => viewAt(ms))))),
  );
  expect(theirs[1].durationMs).toBe(theirs[0].durationMs);
  return {
    stray,
    fit,
    keyCounts: theirs.map(({ keyCounts }) => keyCounts.reduce((sum, count) => sum + count)),
  };
}

const between = (min, max) =>
  fc.integer({ min: 100 * min, max: 100 * max }).map((hundredths) => hundredths / 100);
const curve = (...axes) => fc.array(fc.tuple(...axes), { minLength: 4, maxLength: 4 });
const anyShot = fc.record({
  ms: fc.integer({ min: 1500, max: 4000 }),
  tracks: fc.tuple(
    curve(between(40, 60)),
    curve(between(-10, 10)),
    curve(between(-1, 1), between(-1, 1), between(0, 1)),
    curve(between(-2, 2), between(8, 10), between(0, 2)),
  ),
});

/** Each shot is one cubic, five metres to the side of the last. */
function datOf(shots) {
  const blocks = [0, 1, 2, 3].map((track) => {
    let ms = 0;
    const rows = shots.flatMap((shot, index) => {
      const [start, out, into, end] = shot.tracks[track].map(([x, ...rest]) => [
        track < 2 ? x : x + 5 * index,
        ...rest,
      ]);
      return [`${ms / 1000}f,${start},${start},${out},`, `${(ms += shot.ms) / 1000}f,${end},${into},${end},`];
    });
    return [`${rows.length},`, ...rows, ';'].join('\r\n');
  });
  return Buffer.from(`${blocks.join('\r\n')}\r\n;\r\n`);
}

test('any camera comes back within 1 cm and 0.1°, with its cuts', async () => {
  const anyShots = fc.array(anyShot, { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      anyShots,
      fc.constantFrom('SAN_ANDREAS', 'VICE_CITY'),
      fc.constantFrom(24, 30, 60),
      async (shots, game, fps) => {
        const { stray, fit } = await roundTrip(datOf(shots), game, fps);
        expect([stray, fit.cutsMs.length]).toEqual([[], shots.length - 1]);
      },
    ),
    { numRuns: 40 },
  );
});

test.each(['dock1a', 'roof2a', 'light3'])("so does the demo's %s", async (name) => {
  const dat = readFileSync(new URL(`../../seed/demo/demo-sa/${name}.dat`, import.meta.url));
  expect((await roundTrip(dat, 'SAN_ANDREAS')).stray).toEqual([]);
});

describeCorpus('a stock camera', () => {
  test.each([
    ['prolog1', 'SAN_ANDREAS'],
    ['intro1a', 'SAN_ANDREAS'],
    ['prolog1', 'GTA3'],
  ])('%s comes back within 1 cm and 0.1° in %s, with about as many keys', async (name, game) => {
    const { stray, fit, keyCounts } = await roundTrip(corpusFile(`sa/${name}.dat`), game);
    expect(fit.worstError.degrees).toBeLessThan(0.1);
    expect(stray).toEqual([]);
    expect(keyCounts[1] / keyCounts[0]).toBeLessThan(1.3);
  });
});
