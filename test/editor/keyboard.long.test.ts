import { unzipSync } from 'fflate';
import { expect, test } from '@jest/globals';
import { describeBrowser } from '../support/browser.js';
import { useEditor } from '../support/editor.js';
import { unpackImg } from '../support/img-reader.js';
import { gta4Game } from '../support/made-up-games.js';

describeBrowser('the editor by keyboard', () => {
  const edit = useEditor();

  /** Presses Tab until the focus is on this. */
  async function tabTo(locator) {
    await locator.waitFor();
    for (let presses = 0; presses < 80; presses++) {
      if (await locator.evaluate((element) => element.matches(':focus'))) return;
      await locator.page().keyboard.press('Tab');
    }
    throw new Error(`Tab never reaches ${locator}.`);
  }

  test('a whole edit, from the site to the download, needs no pointer', async () => {
    const { page, server, button, line, revision, lines, seen, downloaded } = await edit('', { mods: [] });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const activate = (locator) => tabTo(locator).then(() => press('Enter'));
    await page.goto(`${server.url}/scenes/sa/prolog1.html#view=plan`);
    await activate(page.getByRole('link', { name: 'Edit this scene' }));

    await tabTo(line('PRO_02'));
    await press('Shift+ArrowRight');
    await tabTo(page.getByLabel('The name of your new mod'));
    await page.keyboard.type('keys');
    await press('Enter');
    await revision(1);
    await activate(line('PRO_02'));
    await page.keyboard.type('Quick, see?');
    await press('Enter');
    await line('PRO_02').getByText('Quick, see?').waitFor();

    await tabTo(page.getByRole('slider', { name: 'Time' }));
    await press(...Array(9).fill('Shift+ArrowRight'), ']');
    await revision(2);
    await press('n');
    await page.keyboard.type('Once.');
    await press('Enter');
    await revision(3);
    await press('c');
    await revision(4);
    await press('ArrowRight', 'v');
    await activate(button('To the camera'));
    await press('Shift+E');
    await activate(button('Take the free view').first());
    await revision(5);

    expect((await lines('keys/prolog1')).slice(1)).toEqual([
      'PRO_02 1333 1667 Quick, see?',
      expect.stringMatching(/ 3000 2000 Once\.$/),
    ]);
    const { shots, camera } = await seen(
      'keys/prolog1',
      'shots { startMs } ... on ClassicScene { camera { poseAt(timeMs: 3002) { position { z } } } }',
    );
    expect([shots.length, camera.poseAt.position.z]).toEqual([2, expect.closeTo(2, 1)]);
    await activate(page.getByRole('link', { name: 'Get the mod' }));
    await activate(button('Download the mod'));
    const zip = unzipSync(await downloaded(() => activate(button('Download anyway'))));
    const { bytes } = unpackImg(Buffer.from(zip['modloader/keys/anim/cuts.img'])).find(
      ({ name }) => name === 'prolog1.cut',
    );
    expect(String(bytes)).toContain('1333,1667,PRO_02');
  });

  test('S flies in the free view wherever the focus is, and never splits a shot', async () => {
    const { page, button, revision, seen } = await edit('?scene=fix/prolog1#t=4000');
    await revision(0);
    await page.keyboard.press('s');
    await button('Free view').click();
    const handle = button('Camera key at 0:00.00');
    const before = await handle.getAttribute('style');
    await button('Add keys at the playhead').focus();
    await page.keyboard.press('Shift+S');
    expect(await handle.getAttribute('style')).not.toBe(before);
    await page.keyboard.press('Enter');
    await revision(1);
    expect((await seen('fix/prolog1', 'shots { startMs }')).shots).toHaveLength(1);

    await page.keyboard.press('?');
    await page.locator('.shortcuts div', { hasText: /^CSplit the shot$/ }).waitFor();
  });

  test('the Section menu stays inside its panel at 1280 px', async () => {
    const { page, button } = await edit('?scene=iv/dock_a', {
      async prepare(bench) {
        const rows = Array(12).fill('{ subject: 0, component: 0, drawable: 0, texture: 0 }');
        await bench.add(gta4Game());
        await bench.change('iv/dock_a', `{ variationsSet: { part: 0, rows: [${rows}] } }`);
      },
    });
    await button('Records').click();
    const menu = page.getByLabel('What to change');
    const overflowing = [];
    for (const name of await menu.locator('option').evaluateAll((all) => all.map(({ value }) => value))) {
      await menu.selectOption(name);
      await button('Apply').waitFor();
      const boxes = page.locator('.panel, .panel > .columns > label');
      if (await boxes.evaluateAll((all) => all.some((box) => box.scrollWidth > box.clientWidth)))
        overflowing.push(name);
    }
    expect(overflowing).toEqual([]);
  });
});
