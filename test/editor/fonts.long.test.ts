import { unzipSync } from 'fflate';
import { expect, test } from '@jest/globals';
import { describeBrowser } from '../support/browser.js';
import { caseFile } from '../support/cases.js';
import { useEditor } from '../support/editor.js';
import { buildGxt } from '../support/gxt-builder.js';
import { fontTxd } from '../support/model-builder.js';

describeBrowser('a language', () => {
  const edit = useEditor();

  test('has its font chosen by its lines, and a map is made from the pictures of its glyphs', async () => {
    const files = {
      'short.fxt': caseFile('fxt-fan-font/short.fxt'),
      'fonts.txd': fontTxd([0x41, 0x83, 0xae]),
    };
    const { page, button, query, faults } = await edit('?mod=fix', {
      prepare: ({ add }) => add(files, { into: 'fix' }),
    });
    const [card, dialog] = [
      page.getByRole('region', { name: 'Fonts' }).getByRole('article').first(),
      page.getByRole('dialog'),
    ];
    const stored = async () =>
      (await query('{ collection(name: "fix") { fonts { map } } }')).collection.fonts[0].map;

    await card.getByText('letters seem to be wrong').waitFor();
    await button('Choose the font of american').click();
    await dialog.getByRole('radio', { name: /windows-1251\) reads as nonsense/ }).waitFor();
    await dialog.getByRole('radio', { name: /Днем тут никого не бывает/ }).check();
    await button('Use this font').click();
    await card.getByText('Днем тут никого не бывает.').waitFor();
    expect([await stored(), await card.getByRole('alert').count()]).toEqual(['sanltd', 0]);

    await button('Choose the font of american').click();
    await dialog.getByLabel('Code 83').fill('Ґ');
    await dialog.getByRole('radio', { name: /Your own map.*Ґнем тут никого/, checked: true }).waitFor();
    await dialog
      .getByLabel('Open a map’s file')
      .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('0414=0083') });
    await dialog.getByRole('radio', { name: /Your own map.*Дñe/ }).waitFor();
    await dialog.getByLabel('Code AE').fill('нn');
    await button('Use this font').click();
    await card.getByText('your own map').waitFor();
    expect(await stored()).toBe('83=Д\nAE=н\nAE=n');
    expect(faults).toEqual([]);
  });

  test('that the game never loads is shipped in place of the one that the user picks', async () => {
    const portuguese = buildGxt('SAN_ANDREAS', { MAIN: { A: 'Ola' } });
    const { page, button, downloaded } = await edit('?mod=fix', {
      prepare: ({ add }) => add({ 'portuguese.gxt': portuguese }, { into: 'fix' }),
    });
    await button('Download the mod').click();
    await page.getByLabel('The game never loads portuguese.gxt').selectOption('spanish');
    await button('Go on').click();
    const files = unzipSync(await downloaded(() => button('Download').click()));
    expect(Buffer.from(files['modloader/fix/text/spanish.gxt'])).toEqual(portuguese);
  });
});
