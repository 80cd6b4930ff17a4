import { unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect, test } from '@jest/globals';
import { describeBrowser } from '../support/browser.js';
import { useEditor } from '../support/editor.js';
import { buildImgV2 } from '../support/img-builder.js';
import { SAN_ANDREAS_CUTS, entriesOf } from '../support/made-up-games.js';
import { classicScene } from '../support/made-up-games.js';

const retime = (durationMs) => `{ subtitleUpdate: { ofKey: "PRO_01", durationMs: ${durationMs} } }`;
const upload = (name, buffer) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(buffer),
});

describeBrowser("a mod's page", () => {
  const edit = useEditor();
  const changed = { prepare: (bench) => bench.change('fix/prolog1', retime(500)) };

  test("shows what it changes beside the game's, and the warnings before the download", async () => {
    const { page, button, downloaded, exported, faults } = await edit('?mod=fix', changed);
    await page.getByText('"Home again." lasts 0.5 s instead of 0.9 s').first().waitFor();
    await button('Watch beside the game’s').click();
    await page.locator('.side-by-side canvas').nth(1).waitFor();
    await page.getByRole('slider', { name: 'Time' }).fill('700');
    expect(await page.locator('.caption').allTextContents()).toEqual(['Home again.', '']);

    for (const [label, form, confirm] of [
      ['Download the mod', 'mod', 'Download anyway'],
      ['Download its source, for git', 'source', 'Download'],
    ]) {
      await button(label).click();
      if (form === 'mod')
        await page.getByRole('dialog').getByText("lacks 146 of the game's 148 scenes").waitFor();
      expect(unzipSync(await downloaded(() => button(confirm).click()))).toEqual(await exported('fix', form));
    }
    expect(faults).toEqual([]);
  });

  test('asks for the encoding of a sheet or a list that is not Unicode, and shows its first lines', async () => {
    const { page, button, lines, scene, faults } = await edit('?mod=fix');
    const menu = page.getByRole('dialog');
    const shown = (words) => menu.getByRole('status').getByText(words).waitFor();
    const choose = (name) => menu.getByLabel('Encoding').selectOption(name);

    const sheet = iconv.encode('scene;key;american\r\nprolog1;PRO_01;Déjà là\r\n', 'windows-1252');
    const bring = () => page.getByLabel('Upload lines').setInputFiles(upload('lines.csv', sheet));
    await bring();
    await button('Cancel').click();
    await bring();
    await choose('windows-1251');
    await shown('Dйjа lа');
    await choose('shift_jis');
    await shown('cannot be read');
    await button('Use this encoding').click();
    await menu.getByRole('alert').getByText('Choose another').waitFor();
    await choose('windows-1252');
    await shown('Déjà là');
    await button('Use this encoding').click();
    await button('Save').click();
    await page.getByText('1 change saved.').waitFor();
    expect(await lines('fix/prolog1')).toContain('PRO_01 0 900 Déjà là');

    const list = (row, encoding) => iconv.encode(`name,description\r\n${row}\r\n`, encoding);
    await page
      .getByRole('region', { name: 'Add files', exact: true })
      .getByLabel('Choose files')
      .setInputFiles([
        upload('greek.csv', list('port1,Το λιμάνι', 'windows-1253')),
        upload('polish.csv', list('port2,Żółta łódź', 'windows-1250')),
      ]);
    for (const [name, encoding, words] of [
      ['greek.csv', 'windows-1253', 'Το λιμάνι'],
      ['polish.csv', 'windows-1250', 'Żółta łódź'],
    ]) {
      await menu.getByRole('heading', { name }).waitFor();
      await choose(encoding);
      await shown(words);
      await button('Use this encoding').click();
    }
    await button('Add them').click();
    await page.getByText('2 new or changed in fix.').waitFor();
    expect(await scene('fix/port1', 'description')).toEqual({ description: 'Το λιμάνι' });
    expect(await scene('fix/port2', 'description')).toEqual({ description: 'Żółta łódź' });
    expect(faults).toEqual([]);
  });

  test("takes dropped files and someone else's ZIP, merges with a side for each conflict, and asks before removing", async () => {
    const { page, button, shipped, query } = await edit('?mod=fix', { ...changed, mods: ['fix', 'abc'] });
    const card = (name) => page.getByRole('region', { name, exact: true });
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const dropped = new DataTransfer();
        dropped.items.add(new File([text], 'heist9.cut'));
        return dropped;
      },
      String(classicScene('heist9')['heist9.cut']),
    );
    await card('Add files').locator('.drop-zone').dispatchEvent('drop', { dataTransfer });
    await page.getByRole('dialog').getByText('heist9: ').first().waitFor();
    await button('Add them').click();
    await card('What it changes').getByRole('link', { name: 'heist9' }).waitFor();

    const cut = String(SAN_ANDREAS_CUTS['prolog1.cut'])
      .replace('0,900,PRO_01', '0,600,PRO_01')
      .replace('1000,900', '2000,900');
    const zip = zipSync({
      'Theirs/anim/cuts.img': buildImgV2(entriesOf({ ...SAN_ANDREAS_CUTS, 'prolog1.cut': cut })),
      'shot.png': new Uint8Array(9),
    });
    await card('Merge').getByLabel('Choose files').setInputFiles(upload('theirs.zip', zip));
    await button('Go on').click();
    await page.getByRole('dialog').getByText('They go into “theirs”, which is new.').waitFor();
    await button('Add them').click();
    await card('Merge').getByRole('option', { name: 'theirs' }).waitFor({ state: 'attached' });
    await button('Merge…').click();
    const conflict = page.getByRole('group', { name: 'prolog1: when “Home again.” shows' });
    await conflict.getByText('Before: starts at 0 s and lasts 0.9 s').waitFor();
    await conflict.getByLabel('fix: starts at 0 s and lasts 0.5 s').check();
    await button('Merge').click();
    await page.getByRole('heading', { name: 'fix-merged, a mod of sa' }).waitFor();
    expect(await shipped('prolog1.cut', 'fix-merged')).toContain('0,500,PRO_01\r\n2000,900,PRO_02');

    const isThere = async () =>
      (await query('{ collection(name: "fix-merged") { name } }')).collection !== null;
    await button('Remove this mod…').click();
    expect(await isThere()).toBe(true);
    await button('Remove it').click();
    await button('Restore fix-merged').waitFor();
    expect(await isThere()).toBe(false);
  });
});
