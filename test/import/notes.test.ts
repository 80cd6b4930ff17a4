import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { classicScene } from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';

const SCENES = classicScene('intro1a', { models: ['csplay', 'csmara'], keys: ['HI', 'BYE'] });

async function game() {
  const bench = await workbench();
  await bench.add(SCENES);
  const sheet = (text, ...flags) =>
    bench.run('notes', 'import', join(tempFolder({ 'sheet.csv': text }), 'sheet.csv'), ...flags);
  const notes = async () => {
    const { description, mission, ownMission, cast, subtitles } = await bench.scene(
      'sa/intro1a',
      'description mission ownMission cast { character isModelLabelled } subtitles { speaker }',
    );
    return {
      description,
      mission,
      ownMission,
      cast: cast.map(Object.values),
      speakers: subtitles.map(({ speaker }) => speaker),
    };
  };
  const history = async (field, subject) =>
    (
      await bench.query(
        `{ noteHistory(collection: "sa", fields: [${field}], subjects: ["${subject}"]) { before after source } }`,
      )
    ).noteHistory.map(Object.values);
  return { ...bench, sheet, notes, history };
}

test('notes are set and cleared, keep their history, and survive imports', async () => {
  const { mutate, sheet, notes, history, add } = await game();
  expect((await notes()).cast).toEqual([
    ['Carl Johnson', true],
    [null, false],
  ]);
  await mutate('modelDescribe(collection: "sa", model: "csplay", character: " C.  J. ")');
  await sheet('model,character\ncsplay,\nCSMARA.dff,Mara', '--overwrite-edits');
  await sheet('key,speaker\nhi,Mara');
  await sheet('scene,description,mission\nintro1a,First,Mine');
  await mutate('sceneDescribe(id: "sa/intro1a", description: null)');
  const written = {
    description: null,
    mission: 'Mine',
    ownMission: 'Mine',
    cast: [
      [null, false],
      ['Mara', false],
    ],
    speakers: ['Mara', null],
  };
  expect(await notes()).toEqual(written);

  await add({
    ...classicScene('intro1a', { models: ['csplay', 'csmara'], keys: ['HI', 'BYE'], x: 99 }),
    'list.csv': 'name,description,mission\nintro1a,Listed,Listed',
  });
  expect(await notes()).toEqual(written);
  expect(await history('MODEL_CHARACTER', 'csplay')).toEqual([
    ['C. J.', null, 'sheet.csv'],
    ['Carl Johnson', 'C. J.', 'modelDescribe'],
  ]);
  await add({ 'list.csv': 'name,description\nintro1a,Forced' }, { force: true });
  await mutate('sceneRename(id: "sa/intro1a", name: "opening")');
  expect(await history('SCENE_DESCRIPTION', 'opening')).toEqual([[null, 'Forced', 'sceneRename']]);
  expect(await history('SCENE_DESCRIPTION', 'intro1a')).toEqual([
    [null, 'Forced', expect.any(String)],
    ['First', null, 'sceneDescribe'],
    [null, 'First', 'sheet.csv'],
  ]);
});

test('exported sheets come back as no change, and carry their credit', async () => {
  const { run, mutate, notes, exported, add } = await game();
  await mutate('speakerSet(collection: "sa", key: "HI", speaker: "=Mara, \\"the pilot\\"")');
  const [before, out] = [await notes(), tempFolder()];
  await run('notes', 'export', 'sa', '--out', out);
  const files = filesBelow(out);
  expect(files['sa-scenes.csv'].toString()).toMatch(
    /epilog,End Of The Line,The ending of the game\.,.*gtamodding\.ru/,
  );
  expect(files['sa-characters.csv'].toString()).toContain(
    'sa,csplay,Carl Johnson,,"named by a language model, and not checked"',
  );
  expect(await run('notes', 'import', out)).toMatchObject({
    status: 0,
    stdout: 'Nothing changed.\n',
    stderr: '',
  });
  const list = await exported('sa', 'list');
  expect(list['sa.csv'].toString()).toContain('gtamodding.ru');
  expect(await add(list)).toMatchObject({ changed: 0, diagnostics: [] });
  expect(await notes()).toEqual(before);
});

test.each([
  'Who is who\r\n\r\nModel;Character\r\nCsMara ; Mara\r\n;\r\n',
  '\uFEFFcollection\tcharacter\tmodel\nSA\tMara\tcsmara',
])('a sheet as people save it is read: %j', async (text) => {
  const { sheet, notes } = await game();
  expect(await sheet(text)).toMatchObject({ status: 0, stdout: 'sa:\n  csmara, character: "Mara"\n' });
  expect((await notes()).cast[1]).toEqual(['Mara', false]);
});

test('a mistyped name is warned of with the near ones, in a sheet and in a list', async () => {
  const { sheet, notes, add, scene, attempt } = await game();
  const { status, stderr } = await sheet('scene,description\nintor1a,Lost\nintro1a,Found');
  expect([status, stderr]).toEqual([0, expect.stringMatching(/sheet.csv:2.*"intor1a".*Near names: intro1a/)]);
  expect([(await notes()).description, await scene('sa/intor1a', 'id')]).toEqual(['Found', null]);
  expect((await add({ 'list.csv': 'name,description\nsweet1aa,Lost' })).diagnostics).toMatchObject([
    { code: 'UNKNOWN_NAME', message: expect.stringContaining('Near names: sweet1a') },
  ]);
  expect(
    (await attempt('modelDescribe(collection: "sa", model: "csmra", character: "M")')).userErrors,
  ).toMatchObject([{ code: 'NOT_FOUND', message: expect.stringContaining('csmara') }]);
});

test('a name that is a typing slip away from a character is stored with a warning, and any other without', async () => {
  const { sheet, notes } = await game();
  await sheet('model,character\ncsmara,Mara Voss');
  const { stderr } = await sheet('key,speaker\nHI,Mara Vos\nBYE,Radio');
  expect(stderr.match(/.*warning.*/g)).toEqual([
    expect.stringMatching(/sheet.csv:2.*"Mara Vos" becomes a new character. Near names: Mara Voss.$/),
  ]);
  expect((await notes()).speakers).toEqual(['Mara Vos', 'Radio']);
});

test('a dry run, or a sheet that contradicts itself, stores nothing', async () => {
  const { sheet, notes } = await game();
  expect((await sheet('key,speaker\nHI,Mara', '--dry-run')).stdout).toContain('HI, speaker: "Mara"');
  expect(await sheet('key,speaker\nBYE,Teo\nHI,Mara\nhi,Teo')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/sheet.csv:4.*Row 3/),
  });
  expect((await notes()).speakers).toEqual([null, null]);
});
