// A translator's whole job, on a real Russian translation and with a real spreadsheet program.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expect, test } from '@jest/globals';
import { describeBrowser, useBrowser } from '../support/browser.js';
import { caseFile } from '../support/cases.js';
import { startServer } from '../support/cli.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { unpackGxt } from '../support/gxt-reader.js';
import { describeIf, programNamed } from '../support/needs.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

const TRANSLATION = 'translations/sa-long-tabl/american.gxt';
const ADDED = ' Да, CJ…';
const office = programNamed('soffice');

/** Has LibreOffice open a workbook and save it, with ten of its Russian lines made longer on the way. */
function corrected(workbook) {
  const folder = tempFolder({ 'in/lines.xlsx': workbook });
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
  const convert = (file, form) =>
    execFileSync(
      office,
      [profile, '--headless', '--convert-to', form, '--outdir', folder, join(folder, file)],
      { stdio: 'ignore' },
    );
  convert('in/lines.xlsx', 'fods');
  let count = 0;
  const path = join(folder, 'lines.fods');
  writeFileSync(
    path,
    readFileSync(path, 'utf8').replace(/[а-я]{3}[.!?](?=<\/text:p>\s*<\/table:table-cell>)/g, (end) =>
      count++ < 10 ? end + ADDED : end,
    ),
  );
  convert('lines.fods', 'xlsx');
  return join(folder, 'lines.xlsx');
}

const stringsOf = (bytes) =>
  new Map(
    [...unpackGxt(bytes)].flatMap(([table, own]) =>
      [...own].map(([hash, text]) => [`${table} ${hash}`, text]),
    ),
  );

/** What each string that differs from the translation's has gained at its end. Those that it lacks come from the game. */
function gains(shipped) {
  // Its list of tables claims to run on into the first table, which the strict reader would refuse.
  const translation = corpusFile(TRANSLATION);
  translation.writeUInt32LE(translation.readUInt32LE(20) - 12, 8);
  const before = new Map([...stringsOf(corpusFile('gxt/sa/american.gxt')), ...stringsOf(translation)]);
  const after = stringsOf(shipped);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((id) => before.get(id) !== after.get(id))
    .map((id) => after.get(id)?.replace(before.get(id), ''));
}

const codeOf = (letter) =>
  String.fromCharCode(
    parseInt(new RegExp(`^(\\w\\w)=${letter}`, 'm').exec(String(caseFile('sanltd.map')))[1], 16),
  );
const TEN = Array(10).fill(` ${codeOf('Д')}${codeOf('а')}, CJ...`);

async function game() {
  const bench = await workbench();
  await bench.catalog.import([corpusPath('sa'), corpusPath('gxt/sa')]);
  return bench;
}

describeCorpus('a Russian translation', () =>
  describeIf(office)('with ten lines corrected in LibreOffice', () => {
    test('is shipped by commands', async () => {
      const { run } = await game();
      const out = tempFolder();
      const step = async (...args) => expect(await run(...args)).toMatchObject({ status: 0 });
      await step('import', corpusPath(TRANSLATION), '--into', 'ru', '--font', 'american=sanltd');
      await step('lines', 'export', 'ru', '--out', join(out, 'ru.xlsx'));
      await step('lines', 'import', corrected(readFileSync(join(out, 'ru.xlsx'))), '--into', 'ru');
      await step('export', 'ru', '--as', 'mod', '--out', out);
      expect(gains(readFileSync(join(out, 'modloader/ru/text/american.gxt')))).toEqual(TEN);
    }, 600_000);

    describeBrowser('in the browser alone', () => {
      const open = useBrowser();
      test('is shipped too', async () => {
        const server = await startServer({ db: (await game()).db });
        const { page, faults } = await open(server.url);
        page.setDefaultTimeout(180_000);
        const button = (name) => page.getByRole('button', { name });
        const downloaded = async (control) => {
          const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
          return readFileSync(await download.path());
        };
        try {
          await page.goto(`${server.url}/edit/`);
          await button('New mod of sa').click();
          await page.getByRole('dialog').getByLabel('Name').fill('ru');
          await button('Make it').click();
          await page
            .getByRole('region', { name: 'Add files' })
            .getByLabel('Choose files')
            .setInputFiles(corpusPath(TRANSLATION));
          await button('Add them').click();
          await page.getByText('letters seem to be wrong').waitFor();
          await button('Choose the font of american').click();
          await page.getByRole('radio', { name: /SanLtd/i }).check();
          await button('Use this font').click();
          await page.getByRole('dialog').waitFor({ state: 'detached' });
          const workbook = corrected(await downloaded(button('Download the lines')));
          await page.getByLabel('Upload lines').setInputFiles(workbook);
          await page.getByRole('heading', { name: '10 changes' }).waitFor();
          await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
          await page.getByText('10 changes saved.').waitFor();
          await button('Download the mod').click();
          const mod = unzipSync(
            await downloaded(page.getByRole('dialog').getByRole('button', { name: 'Download' })),
          );
          expect([gains(mod['modloader/ru/text/american.gxt']), faults]).toEqual([TEN, []]);
        } finally {
          await page.close();
          await server.stop();
        }
      }, 600_000);
    });
  }),
);
