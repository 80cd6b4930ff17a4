import { readFileSync } from 'node:fs';
import { afterEach } from '@jest/globals';
import { useBrowser } from './browser.js';
import { startServer } from './cli.js';
import { unpackImg } from './img-reader.js';
import { moddedGame } from './modded-game.js';

/** The rows of the text section of a .cut. */
export const subtitlesIn = (cut) => /text\r\n([^]*?)\r?\n?end/.exec(cut)[1].split('\r\n').filter(Boolean);

export function controlsOf(page) {
  const centreOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  return {
    centreOf,
    button: (name) => page.getByRole('button', { name, exact: true }),
    line: (key) => page.locator(`.line[data-key="${key}"]`),
    /** Waits until the page shows this revision, with nothing left to save. */
    async revision(number) {
      await page.locator(`.status[data-revision="${number}"]`, { hasNotText: 'Saving' }).waitFor();
    },
    async type(label, text, within = page) {
      await within.getByLabel(label, { exact: true }).first().fill(text);
      await page.keyboard.press('Enter');
    },
    /** Drags by so many pixels. `during` runs before the button is let go. */
    async drag(locator, dx, dy = 0, during?) {
      const { x, y } = await centreOf(locator);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + dx, y + dy, { steps: 3 });
      await during?.();
      await page.mouse.up();
    },
    /** The made-up scenes last ten seconds. */
    pxOf: async (ms) => (ms * ((await page.locator('.sheet').boundingBox()).width - 24)) / 10_000,
    async downloaded(click) {
      const [download] = await Promise.all([page.waitForEvent('download'), click()]);
      return readFileSync(await download.path());
    },
  };
}

/** A served catalog with the made-up games, and a browser tab on its editor, for each test of the enclosing suite. */
export function useEditor(browser?) {
  const open = useBrowser(browser);
  const running = [];
  afterEach(async () => {
    for (const stop of running.splice(0).reverse()) await stop();
  });

  return async function edit(
    address,
    { mods = ['fix'], args = [], ownProcess = false, prepare, ...options } = {},
  ) {
    const bench = await moddedGame(...mods);
    await prepare?.(bench);
    const server = await startServer({ db: bench.db, args, ownProcess });
    running.push(() => server.stop());
    const openTab = async (own = address) => {
      const visit = await open(server.url, { viewport: { width: 1280, height: 720 }, ...options });
      visit.page.setDefaultTimeout(40_000);
      running.push(() => visit.page.close());
      await visit.page.goto(`${server.url}/edit/${own}`);
      return { ...visit, ...controlsOf(visit.page) };
    };
    /** The text of one file of the mod's exported archive, without its padding. */
    const shipped = async (name, mod = 'fix') => {
      const entries = unpackImg((await bench.exported(mod, 'mod'))[`modloader/${mod}/anim/cuts.img`]);
      return entries
        .find((entry) => entry.name === name)
        ?.bytes.toString('latin1')
        .replace(/\0+$/, '');
    };
    return { ...bench, server, shipped, openTab, ...(await openTab()) };
  };
}
