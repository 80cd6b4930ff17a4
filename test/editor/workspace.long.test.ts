import { buildSchema } from 'graphql';
import { expect, test } from '@jest/globals';
import { describeBrowser, axeFindings } from '../support/browser.js';
import { projectFile } from '../support/doc-examples.js';
import { subtitlesIn, useEditor } from '../support/editor.js';
import { sanAndreasHash } from '../support/gxt-builder.js';
import { unpackGxt } from '../support/gxt-reader.js';
import { gta4Game } from '../support/made-up-games.js';

const SCENE = '?scene=fix/prolog1';

describeBrowser('the workspace', () => {
  const edit = useEditor();

  test('lines are dragged with no request, snap, stretch, move together and go, each as one revision', async () => {
    const { page, server, line, drag, pxOf, revision, shipped, centreOf, button } = await edit(SCENE, {
      prepare: (bench) => bench.change('fix/prolog1', '{ shotSplit: { atMs: 5000 } }'),
    });
    await page.clock.install();
    await page.reload();
    await revision(1);
    await page.waitForLoadState('networkidle');
    const requests = [];
    await drag(line('PRO_02'), (await pxOf(4000)) + 4, 0, async () => {
      page.on('request', (request) => requests.push(request.url()));
      // Past the next look for changes from elsewhere. A request of our own then shows that none came before it.
      await page.clock.runFor(2300);
      await Promise.all([page.waitForRequest('**/health'), page.evaluate('void fetch("/health")')]);
      expect([requests, await page.getByLabel('Start (ms)').inputValue()]).toEqual([
        [`${server.url}/health`],
        '5000',
      ]);
    });
    await revision(2);
    await drag(line('PRO_01').locator('[data-edge=end]'), (await pxOf(4100)) - 3);
    await revision(3);
    expect(subtitlesIn(await shipped('prolog1.cut'))).toEqual(['0,5000,PRO_01', '5000,900,PRO_02']);

    const { x, y } = await centreOf(page.locator('.lane.lines'));
    await page.mouse.move(x + 300, y + 20);
    await page.mouse.down();
    await page.mouse.move(x - 300, y + 20);
    await page.mouse.up();
    await page.getByRole('heading', { name: '2 lines' }).waitFor();
    await line('PRO_02').focus();
    await page.keyboard.press('Shift+ArrowRight');
    await revision(4);
    await page.keyboard.press('Alt+ArrowLeft');
    await revision(5);
    expect(subtitlesIn(await shipped('prolog1.cut'))).toEqual(['333,4967,PRO_01', '5333,867,PRO_02']);
    await button('Delete these lines').dblclick();
    await revision(6);
    expect(subtitlesIn(await shipped('prolog1.cut'))).toEqual([]);
  });

  test('words are typed in place in any language, a new line gets a key, and a refusal keeps what was typed', async () => {
    const { page, line, centreOf, revision, exported, lines } = await edit(SCENE);
    await page.getByLabel('Language').selectOption('french');
    await line('PRO_01').dblclick();
    await page.keyboard.type('Un cœur');
    await page.keyboard.press('Enter');
    await page.locator('.in-place').getByText('Write "oe" instead').waitFor();
    expect(await page.getByLabel('Words in french').inputValue()).toBe('Un cœur');
    await page.getByLabel('Words in french').fill('Un été');
    await page.keyboard.press('Enter');
    await line('PRO_01').getByText('Un été').waitFor();

    const { x, y } = await centreOf(page.locator('.lane.lines'));
    await page.mouse.dblclick(x, y);
    await page.keyboard.type('Salut.');
    await page.keyboard.press('Enter');
    await revision(1);
    const [key] = (await lines('fix/prolog1', 'french')).at(-1).split(' ');
    const table = unpackGxt((await exported('fix', 'mod'))['modloader/fix/text/french.gxt']).get('INTRO1');
    expect(['PRO_01', key].map((own) => table.get(sanAndreasHash(own)))).toEqual([
      '~z~Un \x9et\x9e',
      '~z~Salut.',
    ]);

    await page.keyboard.press('Control+z');
    await revision(0);
    await page.keyboard.press('Control+z');
    await line('PRO_01').getByText('Déjà rentré.').waitFor();
  });

  test('undo and redo work from the keyboard, after a reload too, and History undoes any change', async () => {
    const { page, line, type, revision, lines } = await edit(SCENE);
    const start = async () => (await lines('fix/prolog1'))[1].split(' ')[1];
    await line('PRO_02').click();
    for (const [number, time] of [
      [1, '2000'],
      [2, '3000'],
    ]) {
      await type('Start (ms)', time);
      await revision(number);
    }
    for (const [keys, number, time] of [
      ['Control+z', 3, '2000'],
      ['Control+y', 4, '3000'],
    ]) {
      await page.keyboard.press(keys);
      await revision(number);
      expect(await start()).toBe(time);
    }
    await page.reload();
    await revision(4);
    await page.keyboard.press('Control+z');
    await revision(5);
    expect(await start()).toBe('2000');
    await page.locator('.history .undone').getByText('"Not for long." starts 1 s later').waitFor();
    await page.locator('.history li').last().getByRole('button').click();
    await revision(0);
    expect(await start()).toBe('1000');
  });

  test('the cast is swapped, added to with an animation of another scene, and removed from', async () => {
    const { page, button, type, revision, shipped } = await edit(SCENE);
    await button('Cast').click();
    await type('Model', 'csghost', page.getByRole('group', { name: 'cscase' }));
    await revision(1);
    await page.getByLabel('New model').fill('cscase');
    await page.getByLabel('Its animation').fill('gho');
    const offered = page.locator('#animations option[value^="csghost from"]');
    await type('Its animation', await offered.getAttribute('value'));
    await revision(2);
    await button('Remove csplay').click();
    await revision(3);
    expect(await shipped('prolog1.cut')).toContain(
      'model\r\n1, csghost, cscase\r\n1, cscase, csghost\r\nend',
    );
    expect(await shipped('prolog1.ifp')).toContain('csghost');
  });

  test('shots are split, moved, framed by flying, keyed in the 3D view, and joined', async () => {
    const { page, button, drag, pxOf, type, revision, shipped, centreOf, faults } = await edit(SCENE);
    const keys = async (block) =>
      (await shipped('prolog1.dat'))
        .split(';')
        .at(block)
        .trim()
        .split('\r\n')
        .slice(1)
        .map((row) => row.split(',').slice(0, -1).map(parseFloat));
    await page.locator('.ticks').getByText('0:09').waitFor();
    const ruler = await centreOf(page.locator('.ticks'));
    await page.mouse.click(ruler.x - (await pxOf(1000)), ruler.y);
    await page.keyboard.press('c');
    await revision(1);
    await drag(page.getByRole('slider', { name: 'Cut to shot 2' }), await pxOf(2000));
    await revision(2);
    await type('Cut at (ms)', '6000');
    await revision(3);
    await type('Field of view (°)', '30,5');
    await revision(4);
    expect((await keys(0)).map(([time, value]) => [time, value])).toEqual([
      [0, 50],
      [6, 50],
      [6.001, 30.5],
      [10, 50],
    ]);

    await button('Go there').first().click();
    await button('Free view').click();
    await button('To the camera').click();
    await page.keyboard.press('Shift+E');
    await button('Take the free view').first().click();
    await revision(5);
    const [, before, framed] = await keys(2);
    expect(framed.slice(0, 4)).toEqual([
      6.001,
      expect.closeTo(before[1], 1),
      expect.closeTo(0, 2),
      expect.closeTo(2, 2),
    ]);

    await page.getByRole('group', { name: 'View', exact: true }).focus();
    for (let step = 0; step < 8; step++) await page.keyboard.press('Shift+S');
    await drag(button('Camera key at 0:06.00'), 0, -40);
    await revision(6);
    await drag(button('Camera key at 0:06.00'), 1);
    expect((await keys(2))[2][3]).toBeGreaterThan(2.1);
    await type('Z', '7', page.getByRole('group', { name: 'Handle after' }));
    await revision(7);
    expect((await keys(2))[2][9]).toBe(7);
    await page.getByRole('slider', { name: 'Cut to shot 2' }).press('Delete');
    await revision(8);
    expect(await keys(2)).toHaveLength(2);
    expect(faults).toEqual([]);
  });

  test('every edit of the schema has a form, and the forms write both games', async () => {
    const { page, server, button, type, revision, shipped, exported } = await edit(SCENE, {
      async prepare(bench) {
        await bench.add(gta4Game());
        await bench.mutate('collectionCreate(name: "four", game: "iv")');
      },
    });
    const menu = page.getByLabel('What to change');
    const reached = new Set();
    async function tryAll() {
      await button('Records').click();
      for (const name of await menu
        .locator('option')
        .evaluateAll((options) => options.map(({ value }) => value))) {
        await menu.selectOption(name);
        await page.locator('.panel form').getByRole('button', { name: 'Apply' }).waitFor();
        reached.add(name);
      }
    }
    await tryAll();
    await menu.selectOption('attachmentsSet');
    await button('Add a row').click();
    await page.getByLabel('Carrier').selectOption({ label: 'csplay (0)' });
    await page.getByLabel('Carried').selectOption({ label: 'cscase (1)' });
    await page.getByLabel('Bone number').fill('x');
    await button('Apply').click();
    await page.locator('.field', { hasText: 'Bone number' }).getByText('Give a whole number').waitFor();
    await type('Bone number', '24');
    await revision(1);
    expect(await shipped('prolog1.cut')).toMatch(/attach\r\n0, ?1, ?24\r\nend/);

    await menu.selectOption('removalsSet');
    await button('Add a row').click();
    expect([await page.getByLabel('Model').count(), await page.getByLabel('Radius').count()]).toEqual([1, 0]);

    await page.goto(`${server.url}/edit/?scene=four/dock_a`);
    await button('Camera').click();
    await page.getByText('Not editable.').waitFor();
    await tryAll();
    await menu.selectOption('flagsSet');
    await page.getByLabel('Leak radio').check();
    await revision(1);
    await menu.selectOption('sectionUpdate');
    expect(await page.getByLabel('Audio').inputValue()).toBe('dock_a');
    await type('Duration (ms)', '5000');
    await revision(2);
    expect(String((await exported('four/dock_a'))['dock_a.cut'])).toMatch(
      /LEAK_RADIO[^]*\[DURATION\]\r\n5000\.0/,
    );
    expect([...reached].sort()).toEqual(
      Object.keys(buildSchema(projectFile('schema.graphql')).getType('SceneEdit').getFields()).sort(),
    );
  });

  test('scenes are made, renamed, copied, deleted and restored', async () => {
    const { page, button, type, shipped } = await edit('?mod=fix');
    const arriveAt = (name) =>
      page
        .getByRole('heading', { name: `fix/${name}`, level: 1 })
        .waitFor()
        .then(() => button('Scene').click());
    await button('New scene…').click();
    await type('Name', 'new1');
    await arriveAt('new1');
    await button('Rename…').click();
    await type('Name', 'prolog1x');
    await page.getByRole('dialog').getByRole('alert').waitFor();
    await type('Name', 'prolog1');
    await page.getByRole('dialog', { name: 'Replace the game’s' }).getByText('Cancel').click();
    await page.getByText('Choose another name.').waitFor();
    await type('Name', 'new2');
    await arriveAt('new2');
    await button('Copy…').click();
    await button('Save there').click();
    await type('Name', 'new3');
    await arriveAt('new3');
    await button('Delete…').click();
    await button('Delete').click();
    await button('Restore it').waitFor();
    expect(await shipped('new3.cut')).toBeUndefined();
    await button('Restore it').click();
    await button('Scene').waitFor();
    expect([await shipped('new1.cut'), await shipped('new3.cut')]).toEqual([
      undefined,
      await shipped('new2.cut'),
    ]);

    await button('Rename…').click();
    await type('Name', 'prolog1');
    await button('Replace it').click();
    await arriveAt('prolog1');
    expect(await shipped('prolog1.cut')).toBe(await shipped('new2.cut'));
    await button('Undo').click();
    await arriveAt('new3');
    expect(await shipped('prolog1.cut')).toContain('PRO_01');
  });

  test('with --token it asks for the token, again if that was wrong', async () => {
    const { page, line, type, revision } = await edit(SCENE, { args: ['--token', 'sesame'] });
    await line('PRO_02').click();
    await type('Start (ms)', '2000');
    await type('The token that it was started with', 'wrong');
    await type('That token is wrong. Type the one that it was started with', 'sesame');
    await revision(1);
    expect(await page.getByLabel('End (ms)').inputValue()).toBe('2900');
  });

  test.each(['light', 'dark'])('axe finds nothing on any page, in %s', async (colorScheme) => {
    const { page, server, button, line, faults } = await edit(SCENE, {
      colorScheme,
      prepare: (bench) => bench.change('fix/prolog1', '{ shotSplit: { atMs: 5000 } }'),
    });
    const findings = [];
    const look = async () => findings.push(...(await axeFindings(page, { anyImpact: true })));
    await line('PRO_01').click();
    await look();
    for (const name of ['Free view', 'Cast', 'Records', 'Notes', 'Scene', 'Keys'])
      await button(name).click().then(look);
    for (const [address, last] of [
      ['?mod=fix', 'Watch beside the game’s'],
      ['', 'New mod of sa'],
    ]) {
      await page.goto(`${server.url}/edit/${address}`);
      await button(last).waitFor().then(look);
      await button(last).click().then(look);
    }
    expect([findings, faults]).toEqual([[], []]);
  });
});
