import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from '@jest/globals';
import { describeBrowser } from '../support/browser.js';
import { useEditor } from '../support/editor.js';

describeBrowser("a mod's lines", () => {
  const edit = useEditor();

  test('go out in each form, and come back through a preview of changes, conflicts and bad rows', async () => {
    const { page, button, downloaded, lines, say, faults } = await edit('?mod=fix');
    const [card, dialog] = [page.getByRole('region', { name: 'Lines' }), page.getByRole('dialog')];
    const out = async (format) => {
      await card.getByLabel('Format of the lines').selectOption(format);
      return downloaded(() => button('Download the lines').click());
    };
    const bring = (name, content) =>
      card
        .getByLabel('Upload lines')
        .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
    await card.getByText('american: 3 of 3 lines still as in the game').waitFor();
    expect(strFromU8(unzipSync(await out('ASS'))['prolog1.american.ass'])).toContain('[PRO_01] Home again.');
    await bring('a.xlsx', await out('XLSX'));
    await card.getByText('Nothing changed.').waitFor();

    const sheet = `${await out('CSV')}prolog1,,5000,900,#WERT!\r\n`
      .replace('Home again.', 'Sheet one.')
      .replace('1000,900,Not for long.', '800,900,It’s a sheet and far too long to read.');
    await say('fix', 'PRO_01', 'Mine.');
    await bring('a.csv', sheet);
    await dialog.getByRole('heading', { name: '2 changes' }).waitFor();
    await dialog.getByText(/a\.csv:5 .*#WERT!/).waitFor();
    await button('Save the good rows').click();
    expect(await lines('fix/prolog1')).toEqual(['PRO_01 0 900 Mine.', 'PRO_02 1000 900 Not for long.']);
    await dialog.getByRole('radio', { name: 'the file: Sheet one.' }).check();
    await button('Save the good rows').click();
    await card.getByText('3 changes saved.').waitFor();
    await card.getByText('american: 1 of 3 lines still as in the game').waitFor();
    expect(await lines('fix/prolog1')).toEqual([
      'PRO_01 0 900 Sheet one.',
      "PRO_02 800 900 It's a sheet and far too long to read.",
    ]);

    await page.getByRole('link', { name: 'prolog1' }).first().click();
    await page.getByRole('button', { name: /Sheet one\. ?overlaps/ }).waitFor();
    await page.getByRole('button', { name: /to read\. ?too fast/ }).click();
    await page.getByText('This line is too fast to read').waitFor();
    expect(faults).toEqual([]);
  });
});
