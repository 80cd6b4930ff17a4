import { expect, test } from '@jest/globals';
import { describeBrowser } from '../support/browser.js';
import { subtitlesIn, useEditor } from '../support/editor.js';

const near = (ms) => expect.closeTo(ms, -1.5);

describeBrowser('the editor', () => {
  const edit = useEditor();

  test("from the site to a first change: it asks for a mod, and leaves the game's scene alone", async () => {
    const { page, server, button, line, drag, pxOf, revision, shipped, scene, faults } = await edit('', {
      mods: [],
    });
    await page.goto(`${server.url}/scenes/sa/prolog1.html`);
    await page.getByRole('link', { name: 'Edit this scene' }).click();
    await drag(line('PRO_02'), await pxOf(3000));
    await page.getByLabel('The name of your new mod').fill('My Fix');
    await button('Save there').dblclick();
    await revision(1);

    const [first, second] = subtitlesIn(await shipped('prolog1.cut', 'my-fix'));
    expect([first, second.split(',').map((field) => Number(field) || field)]).toEqual([
      '0,900,PRO_01',
      [near(4000), 900, 'PRO_02'],
    ]);
    expect(await scene('sa/prolog1', 'revision')).toEqual({ revision: 1 });
    expect(await page.evaluate('document.documentElement.scrollHeight')).toBe(720);
    await page.getByRole('link', { name: 'Back to the site' }).click();
    await page.waitForURL('**/scenes/my-fix/prolog1.html');
    expect(faults).toEqual([]);
  });
});
