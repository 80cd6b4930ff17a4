import { zipSync } from 'fflate';
import { expect, test } from '@jest/globals';
import { describeBrowser } from '../support/browser.js';
import { useEditor } from '../support/editor.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import { entriesOf, SAN_ANDREAS_CUTS, sanAndreasGame } from '../support/made-up-games.js';

const archiveWith = (row) =>
  buildImgV2(
    entriesOf({
      ...SAN_ANDREAS_CUTS,
      'prolog1.cut': String(SAN_ANDREAS_CUTS['prolog1.cut']).replace('0,900,PRO_01', row),
    }),
  );
const zipOf = (files) => ({
  name: 'Theirs.zip',
  mimeType: 'application/zip',
  buffer: Buffer.from(zipSync(files)),
});
const shorten = (bench) =>
  bench.change('fix/prolog1', '{ subtitleUpdate: { ofKey: "PRO_01", durationMs: 500 } }');

describeBrowser('files that come into the editor', () => {
  const edit = useEditor({ webGl: false });

  test('a mod on the first page is shown as a new mod, is sent once, and leaves nothing if it is called off', async () => {
    const { page, button, lines, query } = await edit('', { mods: [] });
    const sent = [];
    page.on('request', (request) => request.url().includes('/uploads?') && sent.push(request.url()));
    const drop = async () => {
      await page
        .getByLabel('Choose files')
        .setInputFiles(zipOf({ 'anim/cuts.img': archiveWith('0,600,PRO_01') }));
      await page.getByText('They go into “theirs”, which is new.').waitFor();
      await page.getByText('prolog1: "Home again." lasts 0.6 s instead of 0.9 s').waitFor();
    };
    await drop();
    await Promise.all([
      page.waitForResponse((response) => response.request().method() === 'DELETE'),
      button('Cancel').click(),
    ]);
    expect(await query('{ collection(name: "theirs") { name } }')).toEqual({ collection: null });
    await page.locator('progress').waitFor({ state: 'detached' });
    await drop();
    await button('Add them').click();
    await page.getByRole('link', { name: 'The mod “theirs”' }).waitFor();
    expect([sent.length, (await lines('theirs/prolog1'))[0], (await lines('sa/prolog1'))[0]]).toEqual([
      2,
      'PRO_01 0 600 Home again.',
      'PRO_01 0 900 Home again.',
    ]);
  });

  test("a game's text that is added by itself can be given to the game", async () => {
    const { page, button, lines, query } = await edit('', { mods: [] });
    const gxt = buildGxt('SAN_ANDREAS', { MAIN: {}, INTRO1: { PRO_01: '~z~Wieder daheim.' } });
    await page.getByLabel('Choose files').setInputFiles(zipOf({ 'text/german.gxt': gxt }));
    await page.getByLabel('These files are').selectOption('sa');
    await button('Add them').click();
    await page.getByText('They go into “sa”.').waitFor();
    await button('Add them').click();
    await page.getByText('1 new or changed in sa.').waitFor();
    expect((await lines('sa/prolog1', 'german'))[0]).toBe('PRO_01 0 900 Wieder daheim.');
    expect(await query('{ collection(name: "theirs") { name } }')).toEqual({ collection: null });
  });

  test("files never replace the user's work unasked, and the page lists words, files and the history", async () => {
    const { page, button, lines } = await edit('?mod=fix', {
      prepare: (bench) => shorten(bench).then(() => bench.say('fix', 'PRO_02', 'Mine.')),
    });
    const card = (name) => page.getByRole('region', { name, exact: true });
    const strings = { PRO_01: '~z~Home again.', PRO_02: '~z~Theirs.', INT_01: '~z~Who let you in?' };
    await card('Add files')
      .getByLabel('Choose files')
      .setInputFiles(
        zipOf({
          'anim/cuts.img': archiveWith('0,600,PRO_01'),
          'text/american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { MOBRING: 'Ring' }, INTRO1: strings }),
          'cleo/skip.cs': new Uint8Array(9),
        }),
      );
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('yours: starts at 0 s and lasts 0.5 s').check();
    await dialog.getByLabel('the files: Theirs.').check();
    expect(await dialog.locator('fieldset').allInnerTexts()).not.toContainEqual(
      expect.stringMatching(/~z~|PRO_0/),
    );
    await button('Add them').click();

    const listed = card('What it changes');
    await listed.getByText('cleo/skip.cs', { exact: true }).waitFor();
    await listed.getByText('"Not for long." is now "Theirs."').waitFor();
    expect(await lines('fix/prolog1')).toEqual(['PRO_01 0 500 Home again.', 'PRO_02 1000 900 Theirs.']);
    await button('Watch 0:01 of prolog1').click();
    await listed.getByText('fix/prolog1').waitFor();
    expect(await page.getByRole('slider', { name: 'Time' }).inputValue()).toBe('1000');

    await card('History').getByRole('button').first().click();
    await listed.getByText('"Not for long." is now "Mine."').waitFor();
  });

  test('a conflict with the changed game is settled on the page', async () => {
    const { page, button, lines } = await edit('?mod=fix', {
      prepare: (bench) =>
        shorten(bench).then(() =>
          bench.add({ ...sanAndreasGame(), 'anim/cuts.img': archiveWith('0,700,PRO_01') }),
        ),
    });
    await page.getByLabel('the game: starts at 0 s and lasts 0.7 s').check();
    await button('Keep what I chose').click();
    await page.getByText('Nothing yet.').waitFor();
    expect((await lines('fix/prolog1'))[0]).toBe('PRO_01 0 700 Home again.');
  });

  test('a server for others asks for the token first, and then shows and downloads the mod', async () => {
    const { type, button, downloaded } = await edit('?mod=fix', {
      args: ['--token', 'sesame', '--allow-host', 'mods.example'],
      prepare: shorten,
    });
    await button('Cancel').click();
    await button('Try again').click();
    await type('The token that it was started with', 'sesame');
    await button('Download the mod').click();
    expect(String(await downloaded(() => button('Download anyway').click()))).toContain(
      'modloader/fix/anim/cuts.img',
    );
  });
});
