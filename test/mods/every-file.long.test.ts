import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { build } from '../../src/index.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import { unpackImg } from '../support/img-reader.js';
import {
  classicCut,
  classicScene,
  entriesOf,
  SAN_ANDREAS_CUTS,
  withPaths,
} from '../support/made-up-games.js';
import { moddedGame } from '../support/modded-game.js';
import { cubeDff, fontTxd } from '../support/model-builder.js';
import { tempFolder, writeFiles } from '../support/temp.js';
import { uploadZip } from '../support/uploads.js';
import { filesBelow, shippedIn } from '../support/workbench.js';

const archiveOf = (files) => buildImgV2(entriesOf(files));
const asBuffers = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
const OWN = asBuffers({
  'cutscene.img/csnew.dff': cubeDff(),
  'models/fonts.txd': fontTxd([0x41]),
  'data/new.ide': 'objs\r\n300, csnew, generic, 100, 0\r\nend\r\n',
  'cleo/start.cs': 'no script that we can read',
  'story.fxt': 'NEW_01 A new line.\r\n',
  'audio/voice.bin': Buffer.from([0, 1, 2]),
  'Read me.txt': 'name,description\r\nthanks,for playing\r\n',
});
const inMod = (files, name = 'Pack') => withPaths(files, (path) => `modloader/${name}/${path}`);

test('whatever lies in a mod comes back at its place, from the catalog and from its source, less litter', async () => {
  const bench = await moddedGame();
  const litter = { 'Thumbs.db': 'x', '.git/config': 'x' };
  const report = await bench.add({ ...inMod({ ...OWN, ...litter }), 'LICENSE.txt': 'Mine' });
  expect(report).toMatchObject({ collections: ['pack'], newCollections: ['pack'] });
  const wanted = { ...inMod(OWN), 'LICENSE.txt': Buffer.from('Mine') };
  const out = tempFolder();
  await build(tempFolder(await bench.exported('pack', 'source', 'Pack')), bench.game, { out });
  for (const release of [await bench.exported('pack', 'mod', 'Pack'), filesBelow(out)]) {
    expect(shippedIn(release).sort()).toEqual(Object.keys(wanted).sort());
    expect(release).toMatchObject(wanted);
  }
  const { stdout } = await bench.run('diff', 'sa', 'pack');
  for (const path of Object.keys(OWN)) expect(stdout).toContain(`${path}: added`);
  expect(stdout).toContain('NEW_01 in CLEO added: "A new line."');
});

test('an export deletes only what it wrote itself, and that is still as it wrote it', async () => {
  const bench = await moddedGame();
  const out = tempFolder(inMod({ 'own.dff': cubeDff(), 'own.cs': 'script' }));
  await bench.catalog.import(join(out, 'modloader/Pack'));
  await bench.addEach({ 'first.bin': '1', 'second.bin': '2' }, { into: 'pack' });
  const again = () => bench.catalog.export('pack', { as: 'mod', name: 'Pack', out, force: true });
  await again();
  writeFiles(out, inMod({ 'second.bin': 'by hand', 'later.dff': 'never imported' }));
  await bench.run('remove', 'pack/first.bin', 'pack/second.bin');
  expect(await again()).toMatchObject({
    removed: [expect.stringMatching(/first\.bin$/)],
    diagnostics: [{ code: 'STALE_FILE' }],
  });
  expect(shippedIn(filesBelow(out))).toEqual(
    ['later.dff', 'own.cs', 'own.dff', 'second.bin'].map((name) => `modloader/Pack/${name}`),
  );
});

test.each([[{ into: 'yard' }], [{}]])(
  'a mod with an anim/cuts.img is not taken for a game, given %j',
  async (options) => {
    const bench = await moddedGame();
    const files = {
      'anim/cuts.img': archiveOf(classicScene('yard1', { keys: ['NEW_01'] })),
      'csnew.dff': cubeDff(),
      'story.fxt': OWN['story.fxt'],
    };
    const report = await bench.catalog.import(
      join(tempFolder(withPaths(files, (path) => `Yard/${path}`)), 'Yard'),
      options,
    );
    expect(report.collections).toEqual(['yard']);
    expect(await bench.lines('yard/yard1')).toEqual(['NEW_01 0 900 A new line.']);
    expect(report.diagnostics.find(({ code }) => code === 'FILLED_FROM_GAME').message).toContain(
      'lacks 2 scenes of the game',
    );
    expect(shippedIn(await bench.exported('yard', 'mod'))).toEqual(
      expect.arrayContaining(Object.keys(inMod(files, 'yard'))),
    );
  },
);

test("an archive's other entries and a new language survive the source and its ZIP", async () => {
  const [bench, other] = [await moddedGame(), await moddedGame()];
  const polish = buildGxt('SAN_ANDREAS', { MAIN: {}, INTRO1: { PRO_01: '~z~Znowu w domu.' } });
  await bench.add(
    inMod({
      'anim/cuts.img': archiveOf({ ...SAN_ANDREAS_CUTS, 'notes.bin': 'mine' }),
      'text/spanish.gxt': polish,
    }),
  );
  const [source, release, out] = [
    await bench.exported('pack', 'source'),
    await bench.exported('pack', 'mod'),
    tempFolder(),
  ];
  await uploadZip(other, source);
  await build(tempFolder(source), bench.game, { out });
  expect([await other.exported('pack', 'mod'), filesBelow(out)]).toEqual([release, release]);
  expect(unpackImg(release['modloader/pack/anim/cuts.img']).map(({ name }) => name)).toContain('notes.bin');
  expect(release['modloader/pack/text/spanish.gxt']).toEqual(Buffer.from(polish));
});

test("a stranger's GXT that lacks lines is filled from the game, and the import says so", async () => {
  const bench = await moddedGame();
  const report = await bench.add(
    { 'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: {}, INTRO1: { PRO_01: '~z~Hola.' } }) },
    { into: 'es' },
  );
  expect(report.diagnostics).toMatchObject([
    { code: 'FILLED_FROM_GAME', message: expect.stringContaining('lacks 3 lines') },
  ]);
  expect(await bench.lines('es/prolog1')).toEqual(['PRO_01 0 900 Hola.', 'PRO_02 1000 900 Not for long.']);
});

test('a source of the first format opens whole', async () => {
  const bench = await moddedGame();
  const manifest = {
    format: 1,
    name: 'Old',
    game: 'sa',
    removedScenes: ['intro1a'],
    removedLines: { american: ['INTRO1 PRO_02'] },
    fonts: { american: 'windows-1251' },
    limits: { subtitles: 99 },
  };
  await bench.add({
    '.gitattributes': '* -text\n',
    'cutscene-mod.json': JSON.stringify(manifest),
    'lines.csv': '\uFEFFkey,table,american\r\nPRO_01,INTRO1,~z~Дома.\r\n',
    'scenes/prolog1.cut': classicCut({ keys: ['PRO_01', 'PRO_02'], x: 55 }),
    'entries/credits.bin': 'by us',
    'files/extra.fxt': 'NEW_01 New.\r\n',
  });
  expect(await bench.lines('old/prolog1')).toEqual(['PRO_01 0 900 Дома.', 'PRO_02 1000 900 ']);
  const release = await bench.exported('old', 'mod');
  expect(shippedIn(release)).toEqual(
    ['anim/cuts.img', 'cleo/cleo_text/extra.fxt', 'text/american.gxt'].map((path) => `modloader/old/${path}`),
  );
  expect(unpackImg(release['modloader/old/anim/cuts.img']).map(({ name }) => name)).toEqual([
    'prolog1.cut',
    'prolog1.dat',
    'prolog1.ifp',
    'Notes.txt',
    'credits.bin',
  ]);
  expect(JSON.parse(release['modloader/old/cutscene-mod.json'])).toMatchObject({
    ...manifest,
    format: 2,
    name: 'old',
  });
});

test('a mod and its source tell what it changes, and its note does not say that two GXTs can be active', async () => {
  const bench = await moddedGame('fix');
  await bench.say('fix', 'PRO_02', 'Not for ever.');
  const [release, source] = [await bench.exported('fix', 'mod'), await bench.exported('fix', 'source')];
  for (const files of [release, source])
    expect(String(files['CHANGES.txt'])).toMatch(
      /\r\n\w.*\r\n {2}prolog1, 0:01: "Not for long\." is now "Not for ever\."\r\n$/,
    );
  expect(String(source['README.md'])).toContain('cutscenes build');
  expect(String(release['INSTALL.txt'])).toContain('no other active mod may have american.gxt');
  expect(String(release['INSTALL.txt'])).not.toContain('can be active beside');
});

test('every changed line is in a diff, and the API pages them', async () => {
  const bench = await moddedGame();
  const lines = Object.fromEntries(Array.from({ length: 1200 }, (_, index) => [`K${index}`, 'New']));
  await bench.add({ 'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: lines }) }, { into: 'big' });
  expect(JSON.parse((await bench.run('diff', 'sa', 'big', '--json')).stdout).texts[0].changes).toHaveLength(
    1200,
  );
  const { diff } = await bench.query(
    '{ diff(from: "sa", to: "big") { texts { changeCount changes rest: changes(offset: 1000) } } }',
  );
  expect(diff.texts).toMatchObject([{ changeCount: 1200, changes: { length: 1000 }, rest: { length: 200 } }]);
});
