import { expect, test } from '@jest/globals';
import { GAMES } from '../../src/core/game.js';
import { STORED_KINDS } from '../../src/kinds/index.js';
import { recognise } from '../../src/kinds/recognise.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildAnm } from '../support/ifp-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import {
  cameraDat,
  classicCut,
  entriesOf,
  gta4Cut,
  gta4Game,
  ifpOf,
  sanAndreasGame,
} from '../support/made-up-games.js';
import { cubeDff, plainTxd, stillWad } from '../support/model-builder.js';
import { assembler, storyScript } from '../support/script-builder.js';
import { SPEAKING_GAMES, speakingGame } from '../support/scripted-game.js';
import { anim, cam, withHeader } from '../support/stories-builder.js';
import { workbench } from '../support/workbench.js';

const loading = (n) => assembler('SAN_ANDREAS').load(`scene${n}`);

const SILENT_FRAME = Buffer.from('fffb9000'.padEnd(2 * 417, '0'), 'hex');

/** By game and file name: how to make versions that differ. */
const SAMPLES = {
  sa: {
    'prolog1.cut': (n) => classicCut({ x: 50 + n }),
    'prolog1.dat': (n) =>
      cameraDat([
        [0, 0],
        [10, n],
      ]),
    'prolog1.ifp': (n) => ifpOf('prolog1', [`clip${n}`]),
    'spanish.gxt': (n) => buildGxt('SAN_ANDREAS', { MAIN: { HELLO: `Hola ${n}` } }),
    'story.fxt': (n) => `HELLO Hello ${n}\r\n`,
    'main.scm': (n) => storyScript('SAN_ANDREAS', [['T1', assembler('SAN_ANDREAS').load(`scene${n}`)]]),
    'shop.scm': loading,
    'start.cs': loading,
    'script.img': (n) => buildImgV2(entriesOf({ 'shop.scm': loading(n) })),
    'info.zon': (n) => `zone\nDOCK, 0, -10, -10, -10, 10, 10, ${n}, 1, DOCK\nend\n`,
    'box.dff': (n) => cubeDff({}, n),
    'box.txd': (n) => plainTxd({ side: [n, 0, 0] }),
    'box.ide': (n) => `objs\r\n30${n}, box, generic, 100, 0\r\nend\r\n`,
    'imp.x': (n) => `xof 0303txt 0032\nAnimationSet Set${n} {\n}\n`,
    'StrmPaks.dat': (n) => `PACK${n}`.padEnd(16, '\0'),
    'TrakLkup.dat': (n) => Buffer.alloc(12, n),
    'readme.md': (n) => `Version ${n}`,
  },
  iv: {
    'dock_a.cut': (n) => gta4Cut('dock_a', { x: 50 + n }),
    'own_0.wad': (n) => stillWad(['player_0'], 30 + n),
  },
  gta3: {
    'D4_gta_love.anm': (n) => buildAnm({ seconds: n, keyCount: 2 }),
    'd4_gta.lines': (n) => `time 2 4000 450${n}\r\n`,
    'd4_gta.mp3': (n) => Buffer.concat(Array(3 + n).fill(SILENT_FRAME)),
  },
  lcs: {
    'story.cut': (n) => withHeader('tuc', classicCut({ x: n })),
    'story.cam': (n) => cam(10 + n),
    'story.anim': (n) => anim([{ name: 'toni', durationMs: n * 1000 }]),
  },
};
const GAME_FILES = {
  sa: sanAndreasGame,
  iv: gta4Game,
  gta3: () => speakingGame('gta3'),
  lcs: () => ({ 'story.cam': cam(1) }),
};

const kindOf = (name, bytes) =>
  recognise(name, { size: bytes.length, explicit: false, read: (at, size) => bytes.subarray(at, at + size) });

test('there is a sample of every kind that a mod can carry', () => {
  const sampled = Object.values(SAMPLES).flatMap((files) =>
    Object.entries(files).map(([name, make]) => kindOf(name, Buffer.from(make(1)))),
  );
  expect(
    STORED_KINDS.filter((kind) => !sampled.includes(kind)).map(
      ({ assetKind, extensions }) => assetKind ?? extensions,
    ),
  ).toEqual([]);
});

test.each(Object.keys(SAMPLES))(
  'diff, merge, source and mod agree on every kind of file of %s',
  async (game) => {
    const [bench, other] = [await workbench(), await workbench()];
    for (const each of [bench, other]) await each.add(GAME_FILES[game](), game === 'lcs' ? { game } : {});
    const changesOf = async ({ query }, mod) =>
      (
        await query(
          `{ diff(from: "${game}", to: "${mod}") { scenes { name changes } texts { name changes } files { name changes } } }`,
        )
      ).diff;
    const { collection } = await bench.mutate(
      `collectionCreate(name: "idle", game: "${game}")`,
      'collection { game }',
    );

    for (const [index, [name, make]] of Object.entries(SAMPLES[game]).entries()) {
      const [mod, rival, merged] = ['mod', 'rival', 'merged'].map((word) => word + index);
      for (const [into, version] of [
        [mod, 1],
        [rival, 2],
      ]) {
        await bench.mutate(`collectionCreate(name: "${into}", game: "${game}")`);
        await bench.addEach({ [name]: make(version) }, { into });
      }
      const changes = await changesOf(bench, mod);
      expect([name, Object.values(changes).flat()]).toMatchObject([name, { length: 1 }]);

      await bench.catalog.merge('idle', mod, { into: merged });
      expect(await changesOf(bench, merged)).toEqual(changes);
      expect([
        name,
        (await bench.catalog.merge(mod, rival, { into: mod, dryRun: true })).conflicts.length > 0,
      ]).toEqual([name, true]);

      for (const form of GAMES[collection.game].mods ? ['source', 'mod'] : ['source']) {
        const files = await bench.exported(mod, form);
        // The game gets a scene's changed lines in its script.
        const expected =
          form === 'mod' && name.endsWith('.lines') ? SPEAKING_GAMES.gta3.script(4501) : Buffer.from(make(1));
        expect([name, form, Object.values(files).some((bytes) => bytes.includes(expected))]).toEqual([
          name,
          form,
          true,
        ]);
        await other.add(files, { into: form + index + 'x' });
        expect(await changesOf(other, form + index + 'x')).toEqual(changes);
      }
    }
  },
);
