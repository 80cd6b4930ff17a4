import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { InputError } from '../../src/core/input-error.js';
import { gameOfScript, readMainScript, readScriptArchive } from '../../src/formats/scm/read.js';
import { readZones, zoneAt } from '../../src/formats/zon/read.js';
import { buildImgV2 } from '../support/img-builder.js';
import { assembler, buildScript, storyScript } from '../support/script-builder.js';

const runs = { numRuns: Number(process.env.FUZZ_RUNS ?? 150) };
const game = fc.constantFrom('SAN_ANDREAS', 'VICE_CITY', 'GTA3');
const name = fc.stringMatching(/^[a-z][a-z0-9_]{0,6}$/);
// Every opcode that counts has a second byte below 6, so these bytes hold none.
const otherCode = fc.uint8Array({ min: 6, maxLength: 40 });
const missions = fc.array(
  fc.record({ key: name, scenes: fc.uniqueArray(name, { maxLength: 4 }), otherCode }),
  { minLength: 1, maxLength: 6 },
);
const story = (own, list, rest?) =>
  storyScript(
    own,
    list.map(({ key, scenes, otherCode }) => [
      key.toUpperCase(),
      ...scenes.flatMap((scene) => [otherCode, assembler(own).load(scene)]),
    ]),
    rest,
  );
const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 2, 0x7f, 0x80, 0xff)), { maxLength: 6 });

function survives(read, whole, changes, cut) {
  for (const [at, byte] of changes) whole[at % whole.length] = byte;
  try {
    for (const { scene } of read(whole.subarray(0, cut ?? undefined)).loads)
      expect(scene).toMatch(/^[\w@&-]+$/);
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
  }
}

test('every scene is found with its mission, order and title, whatever code lies between and whatever the footer holds', () =>
  fc.assert(
    fc.property(game, missions, fc.boolean(), (own, list, hasFooter) => {
      const { loads } = readMainScript(
        story(own, list, { footer: hasFooter && assembler(own).load('footer') }),
        own,
      );
      expect(loads).toMatchObject(
        list.flatMap(({ key, scenes }, mission) =>
          scenes.map((scene, index) => ({
            scene,
            mission,
            order: index + 1,
            titleKeys: [key.toUpperCase()],
          })),
        ),
      );
    }),
    runs,
  ));

test('an object gets its animation through any variable, even one that looks like a load', () =>
  fc.assert(
    fc.property(fc.oneof(fc.constant(0x02e4), fc.nat(0xffff)), name, name, (variable, model, animation) => {
      const { load, character, object, play, offset } = assembler('GTA3');
      const code = [
        character(2, model),
        load('one'),
        offset(-1.5, 2, 0.0625),
        object(27, variable),
        play(variable, animation),
      ];
      expect(readMainScript(buildScript('GTA3', { missions: [code] })).loads).toMatchObject([
        { scene: 'one', offset: { x: -1.5, y: 2, z: 0.0625 }, cast: [{ model, animation }] },
      ]);
    }),
    runs,
  ));

test('a damaged script or archive is read or refused, and never crashes the reader', () =>
  fc.assert(
    fc.property(game, missions, damage, fc.option(fc.nat(400)), (own, list, changes, cut) => {
      survives(readMainScript, story(own, list), changes, cut);
      const archive = buildImgV2([{ name: 'a.scm', bytes: assembler('SAN_ANDREAS').load('one') }]);
      survives(
        readScriptArchive,
        archive,
        changes.map(([at, byte]) => [at % 40, byte]),
        cut,
      );
    }),
    runs,
  ));

test('the game is told by the header and the text tables', () => {
  const games = ['SAN_ANDREAS', 'VICE_CITY', 'GTA3'];
  const scripts = games.map((own) =>
    buildScript(own, { missions: [own === 'GTA3' ? [] : [assembler(own).table('LAW1')]] }),
  );
  expect(scripts.map(gameOfScript)).toEqual(games);
});

test('a title counts only in its style and just before the launch; else the first mission passed does', () => {
  const { title, launch, passed, load } = assembler('SAN_ANDREAS');
  const main = [title('FAR'), Buffer.alloc(60, 9), launch(0), title('CAPTION', 1), launch(1)];
  const script = buildScript('SAN_ANDREAS', {
    main,
    missions: [
      [load('a'), passed('WON')],
      [title('OWN'), load('b')],
    ],
  });
  expect(readMainScript(script).loads.map(({ titleKeys }) => titleKeys)).toEqual([['WON'], []]);
});

test('a zone holds exactly the points between its truncated corners, however its row is spaced', () => {
  const corner = fc.tuple(...Array(3).fill(fc.integer({ min: -50, max: 50 })));
  fc.assert(
    fc.property(corner, corner, corner, fc.constantFrom(', ', ',', '\t', ' '), (a, b, [x, y, z], gap) => {
      const row = ['Dock1', 0, ...[...a, ...b].map((value) => `${value}.75`), 1, 'dock'].join(gap);
      const { zones, diagnostics } = readZones(Buffer.from(`# zones\r\nZONE\r\n${row}\r\n\r\nend`));
      const isInside = [x, y, z].every((value, axis) => (value - a[axis]) * (value - b[axis]) <= 0);
      expect([zoneAt(zones, { x, y, z })?.key, diagnostics]).toEqual([isInside ? 'DOCK' : undefined, []]);
    }),
    runs,
  );
});

test('a bad row of a zone file costs that row, and is named', () =>
  fc.assert(
    fc.property(fc.stringMatching(/^bad[ -"$-~]{0,12}$/), (row) => {
      const { zones, diagnostics } = readZones(
        Buffer.from(`zone\n${row}\nA, 0, 0, 0, 0, 1e1, 9, 9, 1\nend\n`),
      );
      expect([zones.map(({ key }) => key), diagnostics]).toMatchObject([
        ['A'],
        [{ code: 'BAD_ZONE', line: 2 }],
      ]);
    }),
    runs,
  ));

test('of two zones the one of least width plus depth wins, not that of least area', () => {
  const { zones } = readZones(
    Buffer.from('zone\nTHIN,0,0,0,0,100,1,9,1\nSQUARE,0,0,0,0,20,20,9,1\nINFO,2,0,0,0,2,2,9,1\nend'),
  );
  expect(zoneAt(zones, { x: 1, y: 1, z: 1 }).key).toBe('SQUARE');
});
