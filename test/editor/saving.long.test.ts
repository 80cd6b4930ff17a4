import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { describeBrowser } from '../support/browser.js';
import { startServer } from '../support/cli.js';
import { subtitlesIn, useEditor } from '../support/editor.js';
import { gta4Game } from '../support/made-up-games.js';

const SCENE = '?scene=fix/prolog1';
const castIn = async ({ seen }) =>
  (await seen('fix/prolog1', 'cast { model { name } }')).cast.map(({ model }) => model.name);
const status = (page, text) => page.locator('.status').getByText(text, { exact: true }).waitFor();
const unsaved = (page, name) => page.getByRole('group', { name: `Not saved: ${name}` });
const withGta4 = async (bench, keeps = (_) => true) => {
  await bench.add(Object.fromEntries(Object.entries(gta4Game()).filter(keeps)));
  await bench.mutate('collectionCreate(name: "four", game: "iv")');
};

describeBrowser('saving in the editor', () => {
  const edit = useEditor({ webGl: false });

  test("a drag on the game's scene is carried over into a mod that has its own version", async () => {
    const { line, drag, pxOf, button, revision, shipped } = await edit('?scene=sa/prolog1', {
      prepare: (bench) =>
        bench.change('fix/prolog1', '{ subtitleUpdate: { ofKey: "PRO_01", durationMs: 500 } }'),
    });
    await drag(line('PRO_02'), await pxOf(3000));
    await button('Save there').click();
    await revision(2);
    expect(subtitlesIn(await shipped('prolog1.cut'))).toEqual([
      '0,500,PRO_01',
      expect.stringMatching(/^(39|40)\d\d,900,PRO_02$/),
    ]);
  });

  test('typing reaches the actor that it was meant for, and only a change to the same value is a conflict', async () => {
    const tab = await edit(SCENE);
    const { page, button, line, change, say, revision, lines } = tab;
    await button('Cast').click();
    await page.getByRole('group', { name: 'cscase' }).getByLabel('Model').fill('csbag');
    await change('fix/prolog1', '{ castRemove: { index: 0 } }');
    await page.getByText('changed in another tab or by a command').waitFor();
    await page.keyboard.press('Enter');
    await revision(2);
    expect(await castIn(tab)).toEqual(['csbag']);

    await line('PRO_02').click();
    await page.getByLabel('Words (american)').fill('Mine.');
    await say('fix', 'PRO_01', 'Theirs.');
    await page.getByLabel('Start (ms)').fill('2000');
    await change('fix/prolog1', '{ subtitleUpdate: { ofKey: "PRO_02", startMs: 7000 } }');
    await page.keyboard.press('Enter');
    await unsaved(page, 'Line PRO_02, Start (ms)').waitFor();
    expect(await lines('fix/prolog1')).toEqual(['PRO_01 0 900 Theirs.', 'PRO_02 7000 900 Mine.']);
    await page.reload();
    await button('Save mine anyway').click();
    await revision(4);
    expect(await lines('fix/prolog1')).toContain('PRO_02 2000 900 Mine.');
  });

  test('a kill between commit and answer stores a removal once, and what was done meanwhile survives a reload', async () => {
    const tab = await edit(SCENE, { ownProcess: true });
    const { page, server, db, button, type, seen } = tab;
    await button('Cast').click();
    let isKilled = false;
    await page.route('**/graphql', async (route) => {
      if (isKilled || !route.request().postData().includes('castRemove')) return route.continue();
      isKilled = true;
      await route.fetch();
      await server.stop('SIGKILL');
      await route.abort();
    });
    await button('Remove csplay').click();
    await status(page, 'Not connected');
    expect(await castIn(tab)).toEqual(['cscase']);
    await button('Notes').click();
    await type('Description', 'Typed in the dark.');
    await button('Line').click();
    await page.getByText('2 changes will be saved when it is back').waitFor();

    await page.goto('about:blank');
    const again = await startServer({ db, args: ['--port', new URL(server.url).port] });
    await page.goto(`${server.url}/edit/${SCENE}`);
    await status(page, 'Saved').finally(() => again.stop());
    expect([await castIn(tab), await seen('fix/prolog1', 'revision description')]).toEqual([
      ['cscase'],
      { revision: 1, description: 'Typed in the dark.' },
    ]);
  });

  test('what is refused stays, through another selection, tab and a reload, until it is mended or discarded', async () => {
    const { page, line, button, lines } = await edit(SCENE);
    const [words, key] = [unsaved(page, 'Line PRO_01, Words (american)'), unsaved(page, 'Line PRO_02, Key')];
    await line('PRO_01').click();
    await page.getByLabel('Words (american)').fill('Un cœur');
    await line('PRO_02').click();
    await words.getByText('Write "oe" instead').waitFor();
    await page.getByLabel('Key', { exact: true }).fill('FAR_TOO_LONG_A_KEY');
    await button('Cast').click();
    await key.waitFor();
    await page.reload();
    await status(page, 'Not saved');

    await words.getByRole('button', { name: 'Show' }).click();
    const field = page.getByRole('textbox', { name: 'Words (american)' });
    expect([await field.inputValue(), await field.getAttribute('aria-invalid')]).toEqual(['Un cœur', 'true']);
    await field.fill('Un coeur');
    await key.getByRole('button', { name: 'Discard' }).click();
    await status(page, 'Saved');
    expect(await lines('fix/prolog1')).toEqual(['PRO_01 0 900 Un coeur', 'PRO_02 1000 900 Not for long.']);
  });

  test('the words of a new line in a game with no text are not dropped', async () => {
    const { page, button, revision } = await edit('?scene=four/dock_a', {
      prepare: (bench) => withGta4(bench, ([path]) => !path.endsWith('.gxt')),
    });
    await button('Add a line').click();
    await page.keyboard.type('Hello.');
    await page.keyboard.press('Enter');
    await unsaved(page, 'New line at 0:00.000')
      .getByText(/Hello\..*Add the game's text folder/)
      .waitFor();
    await revision(0);
  });

  test('two tabs make random gestures at once, and none is lost', async () => {
    const first = await edit(SCENE);
    const tabs = [first, await first.openTab()];
    const model = {};
    const labels = ['Words (american)', 'Start (ms)', 'Length (ms)'];
    const gesture = fc.record({
      key: fc.constantFrom('PRO_01', 'PRO_02'),
      label: fc.constantFrom(...labels),
      insists: fc.boolean(),
    });
    const rounds = fc.sample(fc.tuple(gesture, gesture), { seed: 22, numRuns: 10 });
    const stored = async (key, label) => {
      const line = (await first.lines('fix/prolog1')).find((own) => own.startsWith(key));
      const [, start, length, words] = line.split(' ');
      return [words, start, length][labels.indexOf(label)];
    };
    let conflicts = 0;
    for (const [round, pair] of rounds.entries()) {
      const values = pair.map(({ key }, side) => String((key === 'PRO_01' ? 500 : 3000) + 10 * round + side));
      const each = (work) => Promise.all(tabs.map((tab, side) => work(tab, pair[side], values[side])));
      await each(async ({ page, line }, { key, label }, value) => {
        await page.evaluate('dispatchEvent(new Event("focus"))');
        for (const [other, words] of Object.entries(model).filter(([name]) => name.includes('Words')))
          await line(other.split(',')[0]).getByText(String(words), { exact: true }).waitFor();
        await page
          .locator(`.status[data-revision="${(await first.seen('fix/prolog1', 'revision')).revision}"]`)
          .waitFor();
        await line(key).click();
        await page.getByRole('textbox', { name: label }).fill(value);
      });
      await each(async ({ page }) => {
        await page.keyboard.press('Enter');
        await status(page, /^(Saved|Not saved)$/);
        await page.locator('.field[data-typing]:not(:has(.problem))').waitFor({ state: 'detached' });
      });

      const refused = await each(({ page }) => page.locator('.unsaved').count());
      const isSameValue = pair[0].key === pair[1].key && pair[0].label === pair[1].label;
      expect(refused[0] + refused[1]).toBe(Number(isSameValue));
      for (const side of refused[0] ? [1, 0] : [0, 1]) {
        const { key, label, insists } = pair[side];
        if (!refused[side] || insists) model[`${key},${label}`] = values[side];
        if (refused[side]) await tabs[side].button(insists ? 'Save mine anyway' : 'Discard').click();
        await status(tabs[side].page, 'Saved');
        conflicts += refused[side];
      }
      for (const [name, value] of Object.entries(model))
        expect([round, name, await stored(...(name.split(',') as [string, string]))]).toEqual([
          round,
          name,
          value,
        ]);
    }
    expect(conflicts).toBeGreaterThan(0);
  });

  test("GTA IV: ticks are saved at once beside another tab's flag, words are stored, and a bad value is shown", async () => {
    const { page, button, line, change, revision, exported, lines, type } = await edit('?scene=four/dock_a', {
      prepare: withGta4,
      viewport: { width: 1366, height: 650 },
    });
    await button('Records').click();
    const menu = page.getByLabel('What to change');
    await menu.selectOption('flagsSet');
    await page.getByLabel('Leak radio').waitFor();
    await change('four/dock_a', '{ flagAdd: { part: 0, flag: NO_VEHICLE_LIGHTS } }');
    await page.getByLabel('Leak radio').check();
    await button('Line').click();
    await revision(2);
    const cut = String((await exported('four/dock_a'))['dock_a.cut']);
    expect(['LEAK_RADIO', 'NO_VEHICLE_LIGHTS'].filter((flag) => !cut.includes(flag))).toEqual([]);
    await page.locator('.history').getByText('part 1: flag added: FLAG_LEAK_RADIO').waitFor();

    const [key] = (await lines('four/dock_a'))[0].split(' ');
    await line(key).click();
    await type('Words (american)', 'Déjà vu, Niko?');
    await line(key).getByText('Déjà vu, Niko?').waitFor();
    expect((await lines('four/dock_a'))[0]).toMatch(/ Déjà vu, Niko\?$/);

    const rows = Array(12).fill('{ subject: 0, component: 0, drawable: 0, texture: 0 }');
    await change('four/dock_a', `{ variationsSet: { part: 0, rows: [${rows}] } }`);
    await revision(3);
    await button('Records').click();
    await menu.selectOption('variationsSet');
    await type('Texture', '-4');
    const problem = page.locator('.panel .problem', { hasText: 'texture runs from 0 to 25' });
    await page.waitForFunction(
      (element) => {
        const [own, panel] = [element, element.closest('.panel')].map((box) => box.getBoundingClientRect());
        return own.top >= panel.top - 1 && own.bottom <= panel.bottom + 1;
      },
      await problem.elementHandle(),
    );
    await type('Texture', '99999999999');
    await page.locator('.panel').getByText('That number is too large.').waitFor();
  });

  test("Ctrl+Z takes back this tab's own change, and in a field only what was typed there", async () => {
    const { page, button, line, type, change, revision, seen, lines } = await edit(SCENE);
    const description = async () => (await seen('fix/prolog1', 'description')).description;
    const stock = await description();
    await line('PRO_02').click();
    await type('Start (ms)', '2000');
    await revision(1);
    await change('fix/prolog1', '{ subtitleUpdate: { ofKey: "PRO_01", durationMs: 500 } }');
    await button('Notes').click();
    await page.getByLabel('Description').press('Control+z');
    await type('Description', 'A note.');
    await page.locator('.history').getByText('"A note."').waitFor();
    await status(page, 'Saved');
    await page.keyboard.press('Control+z');
    await page.getByText('Undone: prolog1, description').waitFor();
    await page.keyboard.press('Control+z');
    await revision(2);
    expect(await description()).toBe(stock);

    await button('Undo').click();
    await revision(3);
    expect(await lines('fix/prolog1')).toEqual(['PRO_01 0 500 Home again.', 'PRO_02 1000 900 Not for long.']);
    expect(await button('Undo').isDisabled()).toBe(true);
  });

  test("cast search offers this game's models alone, and asks about half a name", async () => {
    const tab = await edit(SCENE, { prepare: withGta4 });
    const { page, button, type, revision, query } = tab;
    const namesIn = async (collection) =>
      (
        await query(
          `{ scenes(filter: { collection: "${collection}" }, first: 500) { nodes { cast { model { name } } } } }`,
        )
      ).scenes.nodes.flatMap(({ cast }) => cast.map(({ model }) => model.name));
    await button('Cast').click();
    await page.locator('#models option').first().waitFor({ state: 'attached' });
    const offered = await page.locator('#models option').evaluateAll((all) => all.map(({ value }) => value));
    expect(offered.sort()).toEqual([...new Set(await namesIn('sa'))].sort());

    await type('Model', 'csgho', page.getByRole('group', { name: 'cscase' }));
    await button('Use this model').click();
    await revision(1);
    expect(await castIn(tab)).toEqual(['csplay', 'csghost']);

    await page.getByLabel('New model').fill('cscase');
    await button('Line').click();
    await unsaved(page, 'New cast member').getByRole('button', { name: 'Show' }).click();
    await button('Add to the cast').click();
    await revision(2);
    await status(page, 'Saved');
    expect(await castIn(tab)).toEqual(['csplay', 'csghost', 'cscase']);
  });
});
