import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { buildAnm } from '../support/ifp-builder.js';
import { buildImgV1, buildImgV2 } from '../support/img-builder.js';
import {
  classicCut,
  classicScene,
  entriesOf,
  GTA3_CUTS,
  gta4Cuts,
  gta4Game,
  SAN_ANDREAS_CUTS,
} from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, filesBelow, workbench } from '../support/workbench.js';

describe('an encrypted GTA IV game', () => {
  const key = createHash('sha256').update('a made-up key').digest();
  const game = tempFolder(gta4Game(key));
  const keys = tempFolder({
    raw: key,
    hex: `${key.toString('hex')}\r\n`,
    wrong: Buffer.alloc(32, 7),
    short: 'abcd',
  });
  const archive = join(game, 'pc', 'anim', 'cuts.img');

  test.each(['raw', 'hex'])('imports with a %s key, which is not stored', async (form) => {
    const { run, db } = await workbench();
    const { status, stdout } = await run('import', game, '--key', join(keys, form), '--json');
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      scenes: ['iv/dock_a', 'tbogt/club_a', 'tlad/bike_a'],
      diagnostics: [],
    });
    const stored = Buffer.concat(Object.values(filesBelow(dirname(db))));
    expect([
      stored.includes('dock_a_0.wad'),
      stored.includes(key),
      stored.includes(key.toString('hex')),
    ]).toEqual([true, false, false]);
  });

  test('with no key names its cutscene archives and both ways forward, and still gives its text', async () => {
    const { add } = await workbench();
    const report = await add(gta4Game(key));
    expect(codesOf(report)).toEqual(Array(3).fill('ARCHIVE_ENCRYPTED'));
    expect(report.diagnostics[0].message).toMatch(/encrypted GTA IV archive.*needs the key.*OpenIV/);
    expect(report.textFiles).toHaveLength(3);
  });

  test.each([
    ['wrong', /cuts\.img: error WRONG_KEY: The key does not decrypt this archive/],
    ['short', /short: An archive key is 32 raw bytes or 64 hexadecimal digits/],
  ])('refuses a %s key', async (name, message) => {
    const { run } = await workbench();
    expect(await run('import', archive, '--key', join(keys, name))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(message),
    });
  });
});

test('of a GTA IV archive, the names of the other entries are kept and checked against', async () => {
  const { add, addEach } = await workbench();
  await add({ 'cuts.img': gta4Cuts('dock_a') });
  const stray = gta4Cuts('other').toString('latin1', 2048, 4096);
  expect(codesOf(await addEach({ 'other.cut': Buffer.from(stray, 'latin1') }))).toEqual(['WAD_MISSING']);
});

test('a truncated archive gives its whole entries and names the rest', async () => {
  const { add, scene } = await workbench();
  const report = await add({ 'cuts.img': buildImgV2(entriesOf(SAN_ANDREAS_CUTS)).subarray(0, -2049) });
  expect(report.diagnostics[0]).toMatchObject({
    severity: 'ERROR',
    code: 'IMG_TRUNCATED',
    message: expect.stringContaining('2: INTRO1A.dat, INTRO1A.ifp.'),
  });
  expect(await scene('sa/intro1a', 'files { name }')).toEqual({ files: [{ name: 'INTRO1A.cut' }] });
  expect((await scene('sa/prolog1', 'files { name }')).files).toHaveLength(3);
});

test('naming either half of a version 1 archive imports both, and one alone is refused', async () => {
  const { img, dir } = buildImgV1(entriesOf(GTA3_CUTS));
  const { catalog, addEach } = await workbench();
  const folder = tempFolder({ 'CUTS.IMG': img, 'cuts.dir': dir });
  for (const half of ['CUTS.IMG', 'cuts.dir'])
    expect((await catalog.import([join(folder, half)])).scenes).toHaveLength(3);
  expect(codesOf(await addEach({ 'cuts.dir': dir }))).toEqual(['ARCHIVE_INCOMPLETE']);
  expect(codesOf(await addEach({ 'cuts.img': img }))).toEqual(['NOT_AN_ARCHIVE']);
});

test('a damaged entry is named, and costs only itself', async () => {
  const { add, scene } = await workbench();
  const scene1 = classicScene('prolog1');
  const entries = {
    ...scene1,
    'prolog1.dat': 'no camera',
    'prolog1.ifp': Buffer.concat([scene1['prolog1.ifp'].subarray(0, 36), Buffer.from('JUNK')]),
    'intro1a.cut': classicCut(),
  };
  const report = await add({ 'cuts.img': buildImgV2(entriesOf(entries)) });
  expect(report.diagnostics.filter(({ severity }) => severity === 'ERROR')).toMatchObject([
    { code: 'UNKNOWN_FORMAT', file: expect.stringMatching(/cuts.img.prolog1.dat$/) },
    { code: 'IFP_DAMAGED', file: expect.stringMatching(/cuts.img.prolog1.ifp$/) },
  ]);
  expect(report.scenes).toEqual(['sa/intro1a', 'sa/prolog1']);
  expect(await scene('sa/prolog1', 'files { name }')).toEqual({ files: [{ name: 'prolog1.cut' }] });
});

test('a face animation that is cut short costs only itself', async () => {
  const { add } = await workbench();
  const report = await add({
    ...GTA3_CUTS,
    'el_ph1_player.anm': buildAnm({ seconds: 1, keyCount: 9 }).subarray(0, 60),
  });
  expect(report.diagnostics).toMatchObject([
    { code: 'ANM_TRUNCATED', file: expect.stringMatching(/el_ph1_player.anm$/) },
  ]);
  expect(report.scenes).toHaveLength(3);
});

test('an archive with more entries than the game reads gets a warning', async () => {
  const { add } = await workbench();
  const entries = Array.from({ length: 513 }, (_, index) => ({
    name: `${index}.bin`,
    bytes: Buffer.from('x'),
  }));
  expect((await add({ 'cuts.img': buildImgV2(entries) })).diagnostics).toMatchObject([
    { severity: 'WARNING', code: 'TOO_MANY_ENTRIES', message: expect.stringContaining('512') },
  ]);
});
