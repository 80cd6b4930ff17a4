import { expect, test } from '@jest/globals';
import { demoFile } from '../support/actors.js';
import { axeFindings, describeBrowser, useBrowser } from '../support/browser.js';
import { demoCatalog } from '../support/catalog-file.js';
import { startServer } from '../support/cli.js';

const upload = (name, buffer = demoFile(name)) => ({ name, mimeType: 'application/octet-stream', buffer });

describeBrowser("a model's page", () => {
  const open = useBrowser();

  test('gives a verdict on a dropped model for each scene, and plays them with it', async () => {
    const server = await startServer({ db: await demoCatalog() });
    const { page, faults } = await open(server.url, { viewport: { width: 640, height: 600 } });
    try {
      await page.goto(`${server.url}/models/csmug.html`);
      const trial = page.locator('.try-model');
      const drop = (...files) => trial.locator('input[type=file]').setInputFiles(files);
      async function picture() {
        await trial.locator('canvas').waitFor();
        await trial.locator('.screen-notice:empty').waitFor({ state: 'attached' });
        await trial.getByLabel('Time').fill('9000');
        return trial.locator('canvas').screenshot();
      }

      await drop(upload('cscrate.dff'));
      const withCrate = await picture();
      await drop(upload('csteo.dff'), upload('csteo.txd'));
      await trial.getByText('csteo.dff with csteo.txd: skinned, with 25 bones.').waitFor();
      expect(await trial.getByRole('listitem').innerText()).toMatch(
        /^demo-sa\/office1 breaks\s+The animation "csmug" has no track/,
      );
      expect((await picture()).equals(withCrate)).toBe(false);
      expect(await axeFindings(page)).toEqual([]);

      await drop(upload('notes.dff', Buffer.from('no model')));
      expect(await trial.getByRole('alert').innerText()).toContain('RenderWare clump');
      expect(faults).toEqual([]);
    } finally {
      await page.close();
      await server.stop();
    }
  });
});
