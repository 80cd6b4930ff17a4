import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { scenePlayerScript, wordsFor } from '../../src/formats/cleo/scene-player.js';
import { gameWith, playerIn } from '../support/cleo-game.js';

const INTRO = { word: 'TRY1', name: 'intro1a', area: 3, table: 'intro1' };

test('a script for one scene is the one that was worked out by hand', () => {
  const bytes = `
    000001000400dc0a0e04545259314d0001feffffff56020208004d0001feffffff380002640604004d0001feffffff4b
    04020c004d0001feffffffb40102080004006a01040004007e07030000a000020c000301000302000303004c0509494e
    54524f310000bb040403e40209494e54524f31410001000400b9064d00018bffffffd108030400030500030600d70402
    0c0004017209020c00030400030500030600cb03030400030500030600e7026a0105e803040101000400e9024d00014a
    ffffff6a0104000400ea02bb04030000e4040301000302007209020c00030100030200030300cb030301000302000303
    00d704020c0004007303b40102080004016a0105f4010401020001feffffff`;
  expect(Buffer.from(scenePlayerScript([INTRO])).toString('hex')).toBe(bytes.replace(/\s/g, ''));
});

const name = fc.stringMatching(/^[a-z][a-z0-9_]{0,6}$/);
const anyScene = fc.record({
  name,
  area: fc.integer({ min: 0, max: 255 }),
  table: fc.option(name),
  soundPath: fc.option(
    name.map((own) => `modloader/mine/cleo/${own}.ogg`),
    { nil: undefined },
  ),
});
const mostlyTrue = fc.integer({ min: 0, max: 4 }).map(Boolean);
const anyTry = fc.record({
  pick: fc.nat(),
  isAlive: mostlyTrue,
  isOnFoot: mostlyTrue,
  onMission: mostlyTrue.map((isFree) => Number(!isFree)),
  area: fc.nat(18),
  loadFrames: fc.nat(9),
  // A skip ends the scene at any moment.
  playFrames: fc.nat(9),
});

test('a word plays its own scene when it may, and every path gives the player back as he was', () => {
  const anyScenes = fc.array(anyScene, { minLength: 1, maxLength: 24, size: 'max' });
  fc.assert(
    fc.property(anyScenes, fc.array(anyTry, { minLength: 1 }), (scenes, tries) => {
      const words = wordsFor(scenes.length);
      const game = gameWith(scenePlayerScript(scenes.map((scene, at) => ({ ...scene, word: words[at] }))));
      for (const { pick, ...state } of tries) {
        const [before, table] = [playerIn(Object.assign(game, state, { played: [] })), game.table];
        for (const letter of `W${words[pick % scenes.length]}`) {
          game.typed += letter;
          game.run(2);
        }
        expect(playerIn(game.run(25))).toEqual(before);
        const scene = scenes[pick % scenes.length];
        const played = {
          name: scene.name.toUpperCase(),
          area: scene.area,
          table: scene.table?.toUpperCase() ?? table,
          sound: scene.soundPath,
        };
        expect(game.played).toEqual(state.isAlive && state.isOnFoot && !state.onMission ? [played] : []);
      }
    }),
    { numRuns: 40 },
  );
});

test('the controls are off while the scene plays, and a name that the game cannot hold is refused', () => {
  const game = gameWith(scenePlayerScript([INTRO]), { typed: 'TRY1' }).run(5);
  expect(playerIn(game)).toMatchObject({ hasControls: false, camera: 'scene', area: 3, isBlack: false });
  expect(() => scenePlayerScript([{ ...INTRO, name: 'eightchr' }])).toThrow('at most 7 fit');
});
