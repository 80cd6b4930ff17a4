import { describe, expect, test } from '@jest/globals';
import { gta4Hash, sanAndreasHash } from '../support/gxt-builder.js';
import { unpackGxt } from '../support/gxt-reader.js';
import { buildImgV2 } from '../support/img-builder.js';
import { unpackImg } from '../support/img-reader.js';
import {
  classicCut,
  classicScene,
  entriesOf,
  gta4Cut,
  gta4Cuts,
  gta4Game,
  ifpOf,
  SAN_ANDREAS_CUTS,
  sanAndreasGame,
  viceCityGame,
} from '../support/made-up-games.js';
import { cam } from '../support/stories-builder.js';
import { tempFolder } from '../support/temp.js';
import { shippedIn, workbench } from '../support/workbench.js';

const archiveOf = (files) => buildImgV2(entriesOf(files));
const textOf = ({ bytes }) => bytes.toString('latin1').replace(/\0+$/, '');
const AS_MOD = ['mod', 'My Mod'] as const;
const CUTS = 'modloader/My Mod/anim/cuts.img';

describe('a San Andreas mod', () => {
  test("is the game's whole archive with the mod's collection laid over it", async () => {
    const { add, mutate, edit, exported } = await workbench();
    await add(sanAndreasGame());
    await mutate('sceneCopy(id: "sa/intro1a", collection: "mine")');
    await edit('mine/intro1a');
    const files = await exported('mine', ...AS_MOD);
    expect(Object.keys(files)).toEqual([
      'CHANGES.txt',
      'INSTALL.txt',
      CUTS,
      'modloader/My Mod/cutscene-mod.json',
      'modloader/My Mod/cutscene-mod.stamp',
    ]);
    const edited = SAN_ANDREAS_CUTS['INTRO1A.cut'].toString().replace('0,900,', '0,750,');
    expect(files[CUTS]).toEqual(archiveOf({ ...SAN_ANDREAS_CUTS, 'INTRO1A.cut': edited }));
    expect(files['INSTALL.txt'].toString()).toMatch(
      /Mod Loader.*Changed files: intro1a\.cut\r\n.*not been tried/s,
    );
    await expect(exported('sa', ...AS_MOD)).rejects.toThrow('no mod to make');
  });

  test('carries every entry of its own archive, scene or not, but not one since deleted', async () => {
    const { add, mutate, exported } = await workbench();
    await add(sanAndreasGame());
    const kept = {
      'prolog1.cut': classicCut({ x: 99 }),
      'Notes.txt': 'the mod has other notes',
      'credits.bin': 'by me',
      'Lone.ifp': ifpOf('lone'),
    };
    await add(
      { 'cuts.img': archiveOf({ ...kept, ...classicScene('gone'), 'INTRO1A.cut': classicCut() }) },
      { into: 'mine' },
    );
    await mutate('sceneDelete(id: "mine/gone")');
    await mutate('sceneDelete(id: "mine/intro1a")');
    expect(unpackImg((await exported('mine', ...AS_MOD))[CUTS])).toEqual(
      unpackImg(archiveOf({ ...SAN_ANDREAS_CUTS, ...kept })),
    );
  });

  test('carries the text that textSet changed, in the table of the scene that speaks it', async () => {
    const { add, mutate, scene, exported } = await workbench();
    await add(sanAndreasGame());
    await mutate('sceneCopy(id: "sa/prolog1", collection: "mine")');
    await mutate(
      'sceneEdit(id: "mine/prolog1", edits: [{ subtitleAdd: { startMs: 5000, durationMs: 900, key: "NEW_1" } }])',
    );
    expect(
      await mutate(
        'textSet(input: { collection: "mine", key: "NEW_1", text: "Café?" })',
        'revision translation { table raw }',
      ),
    ).toEqual({
      revision: 1,
      translation: { table: 'INTRO1', raw: '~z~Café?' },
    });
    expect((await scene('mine/prolog1', 'subtitles { text }')).subtitles.at(-1)).toEqual({ text: 'Café?' });

    const files = await exported('mine', ...AS_MOD);
    expect(shippedIn(files)).toEqual([CUTS, 'modloader/My Mod/text/american.gxt']);
    const expected = unpackGxt(sanAndreasGame()['text/american.gxt']);
    expected.get('INTRO1').set(sanAndreasHash('NEW_1'), '~z~Caf\x9e?');
    expect(unpackGxt(files['modloader/My Mod/text/american.gxt'])).toEqual(expected);
  });

  test('needs a whole archive, and a truncated one does not take the place of a sound one', async () => {
    const { add, mutate, exported } = await workbench();
    const whole = archiveOf(SAN_ANDREAS_CUTS);
    await add({ 'cuts.img': whole.subarray(0, -1) });
    await mutate('sceneCreate(input: { collection: "mine", name: "new1", game: SAN_ANDREAS })');
    await expect(exported('mine', ...AS_MOD)).rejects.toThrow('would hide all the others');
    await add({ 'cuts.img': whole });
    await add({ 'cuts.img': whole.subarray(0, -1) });
    expect(unpackImg((await exported('mine', ...AS_MOD))[CUTS]).slice(0, -2)).toEqual(unpackImg(whole));
  });

  test("warns of the game's scenes that it lacks, and of errors in its own", async () => {
    const { add, run } = await workbench();
    await add(sanAndreasGame());
    await add({ 'prolog1.cut': classicCut({ keys: ['TOOLONGKEY'] }) }, { into: 'mine' });
    expect(
      await run('export', 'mine', '--as', 'mod', '--name', 'My Mod', '--out', tempFolder()),
    ).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/modloader.My Mod.anim.cuts.img/),
      stderr: expect.stringMatching(
        /SCENES_MISSING: .* lacks 146 of .*prolog1.cut:8: error .*the game may crash/s,
      ),
    });
  });
});

describe('a GTA IV mod', () => {
  test.each([
    ['iv/dock_a', 'IV', ''],
    ['tlad/bike_a', 'TLAD', 'TLAD/'],
    ['tbogt/club_a', 'TBoGT', 'TBoGT/'],
  ])('of %s is a plain archive of the edited scene, and its text', async (id, folder, textFolder) => {
    const [collection, name] = id.split('/');
    const { add, edit, mutate, exported } = await workbench();
    await add(gta4Game());
    await add({ 'other.cut': gta4Cut('other') }, { game: collection });
    await edit(id);
    await mutate(`textSet(input: { collection: "${collection}", key: "LINE_1", text: "Changed." })`);

    const files = await exported(collection, 'mod', 'Fix');
    const [archive, text] = [`update/Fix/${folder}/Fix.img`, `update/${textFolder}common/text/american.gxt`];
    expect(shippedIn(files)).toEqual([archive, text]);
    const edited = gta4Cut(name, { model: 'cs_cabbie', keys: ['LINE_1'] })
      .toString()
      .replace('\t900\t', '\t750\t');
    expect(unpackImg(files[archive])).toEqual([{ name: `${name}.cut`, bytes: Buffer.from(`${edited}\0`) }]);
    expect(unpackGxt(files[text]).get('MIS1').get(gta4Hash('LINE_1'))).toBe('~z~Changed.');
    expect(files['INSTALL.txt'].toString()).toMatch(/untried in the game.*loose folder.*OpenIV/s);
  });

  test.each([
    ['an archive', { 'cuts.img': gta4Cuts('dock_a') }],
    ['loose files', { 'dock_a.cut': gta4Cut('dock_a') }],
  ])('holds a scene edited by hand and imported over %s, until the original comes back', async (_, game) => {
    const { add, exported } = await workbench();
    const byHand = gta4Cut('dock_a', { x: 99 });
    await add(game);
    await add({ 'dock_a.cut': byHand });
    const files = await exported('iv', 'mod');
    expect(unpackImg(files['update/iv/IV/iv.img']).map(textOf)).toEqual([byHand.toString()]);
    await add(game, { overwriteEdits: true });
    await expect(exported('iv', 'mod')).rejects.toThrow('no mod to make');
  });
});

test('the demo is not told to import a game into itself', async () => {
  const { catalog, edit, exported } = await workbench();
  await catalog.importDemo();
  await edit('demo-sa/dock1a');
  await expect(exported('demo-sa', 'mod')).rejects.toThrow('export it as files');
});

test('a mod is refused for another game, two collections, or a name that no folder can have', async () => {
  const { add, exported } = await workbench();
  await add(viceCityGame());
  await add({ 'story.cam': cam(1) }, { game: 'lcs' });
  await expect(exported('lcs', 'mod')).rejects.toThrow('Export this one as img or as files');
  await expect(exported(['sa', 'vc'], 'mod')).rejects.toThrow('one game or mod at a time');
  for (const name of ['../up', 'CON', 'end.'])
    await expect(exported('sa', 'mod', name)).rejects.toThrow('cannot name a mod');
});
