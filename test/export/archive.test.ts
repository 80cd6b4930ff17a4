import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { buildImgV1, buildImgV2 } from '../support/img-builder.js';
import { unpackImg } from '../support/img-reader.js';
import {
  classicCut,
  classicScene,
  entriesOf,
  GTA3_CUTS,
  gta4Cuts,
  ifpOf,
  SAN_ANDREAS_CUTS,
} from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';

const namesIn = (archive) => unpackImg(archive).map(({ name }) => name);
const STALE = Buffer.concat([classicCut(), Buffer.from('\0left over from another file')]);
const ODD_ENTRIES = [
  ...entriesOf({ ...SAN_ANDREAS_CUTS, 'zero_1.cut': STALE, 'empty.bin': '', 'lone.ifp': ifpOf('lone') }),
  ...entriesOf({ 'prolog1.cut': classicCut({ x: 99 }), '../up.bin': 'up', 'caf\xe9.bin': 'accent' }),
];

test('an untouched archive comes back as it was, odd entries and all', async () => {
  const { add, run } = await workbench();
  const archive = buildImgV2(ODD_ENTRIES);
  await add({ 'cuts.img': archive });
  const out = tempFolder();
  expect(await run('export', 'sa', '--as', 'img', '--out', out)).toMatchObject({
    status: 0,
    stdout: `${join(out, 'cuts.img')}\n`,
  });
  expect(filesBelow(out)).toEqual({ 'cuts.img': archive });
});

test('so does a version 1 archive, with its directory', async () => {
  const { add, exported } = await workbench();
  const { img, dir } = buildImgV1(entriesOf(GTA3_CUTS));
  await add({ 'cuts.img': img, 'cuts.dir': dir });
  expect(await exported('gta3', 'img')).toEqual({ 'cuts.img': img, 'cuts.dir': dir });
});

test('an edit changes one line of one entry', async () => {
  const { add, edit, exported } = await workbench();
  await add({ 'cuts.img': buildImgV2(ODD_ENTRIES) });
  await edit('sa/prolog1');
  const edited = Buffer.from(
    SAN_ANDREAS_CUTS['prolog1.cut'].toString().replace('0,900,PRO_01', '0,750,PRO_01'),
  );
  expect(unpackImg((await exported('sa/prolog1', 'img'))['cuts.img'])).toEqual(
    unpackImg(buildImgV2(ODD_ENTRIES.with(0, { name: 'prolog1.cut', bytes: edited }))),
  );
});

test('deleted scenes go, and renamed and new ones come at the end', async () => {
  const { add, mutate, exported } = await workbench();
  const archive = buildImgV2(entriesOf(SAN_ANDREAS_CUTS));
  await add({
    'cuts.img': archive,
    'copy/cuts.img': archive,
    'ped.ifp': ifpOf('ped'),
    'extra.cut': classicCut(),
  });
  await mutate('sceneDelete(id: "sa/intro1a")');
  await mutate('sceneRename(id: "sa/prolog1", name: "start")');
  expect(namesIn((await exported('sa', 'img'))['cuts.img'])).toEqual([
    'Notes.txt',
    'extra.cut',
    'start.cut',
    'start.dat',
    'start.ifp',
  ]);
});

test('a text that fills its last sector gets another, so that a NUL follows it', async () => {
  const { add, exported } = await workbench();
  const full = Buffer.from(classicCut().toString().padEnd(2048, '\r\n'));
  await add({ 'cuts.img': buildImgV2(entriesOf(SAN_ANDREAS_CUTS)) });
  await add({ 'prolog1.cut': full });
  const [first] = unpackImg((await exported('sa', 'img'))['cuts.img']);
  expect(first.bytes).toEqual(Buffer.concat([full], 4096));
});

test('the archive last imported is rebuilt; of one import, the cutscene archive; and never an empty one in its place', async () => {
  const { add, exported } = await workbench();
  const rebuilt = async () => Object.keys(await exported('sa', 'img'));
  const cuts = buildImgV2(entriesOf(SAN_ANDREAS_CUTS));
  await add({ 'cuts.img': cuts, 'dances.img': buildImgV2(entriesOf({ 'dance.ifp': ifpOf('dance') })) });
  await add({ 'empty.img': buildImgV2([]) });
  expect(await rebuilt()).toEqual(['cuts.img']);
  await add({ 'more.img': buildImgV2(entriesOf(classicScene('zero_1'))) });
  expect(await rebuilt()).toEqual(['more.img']);
  await add({ 'cuts.img': cuts });
  expect(await rebuilt()).toEqual(['cuts.img']);
});

test('is refused, with the reason, for GTA IV and where no archive was imported', async () => {
  const { add, exported } = await workbench();
  await add({ 'cuts.img': gta4Cuts('dock_a'), 'prolog1.cut': classicCut() });
  await expect(exported('iv', 'img')).rejects.toThrow('lacks its .wad files');
  await expect(exported('sa', 'img')).rejects.toThrow('whole cuts.img has not been imported');
});
