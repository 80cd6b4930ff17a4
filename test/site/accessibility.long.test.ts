import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { axeFindings, describeBrowser, useBrowser } from '../support/browser.js';
import { cutscenes, startServer } from '../support/cli.js';
import { tempDb, tempFolder } from '../support/temp.js';

const PAGES = [
  'index.html',
  'search.html?q=cr',
  'scenes.html?collection=demo-sa',
  'collections/demo-iv.html',
  'scenes/demo-sa/dock1a.html#line-american-1500',
  'scenes/demo-iv/ferry_1.html',
  'scenes/sa/bcesar2.html',
  'models.html',
  'models/csmara.html',
  'animations.html',
  'animations/demo-sa/dock1a.ifp.html#set-1',
  'animations/demo-x/robot.x.html',
  'commands.html',
  'flags.html#USE_ONE_AUDIO',
];

describeBrowser('every kind of page of the demo', () => {
  const open = useBrowser();
  const [db, out] = [tempDb(), tempFolder()];
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeAll(async () => {
    server = await startServer({ db });
    await cutscenes(['site', '--out', out], { db });
    // For a diff and a diagnostic to look at.
    const edits = '[{ subtitleAdd: { startMs: 1600, durationMs: 500, key: "NONE" } }]';
    await server.query(`mutation { sceneEdit(id: "demo-sa/dock1a", edits: ${edits}) { diff } }`);
  });
  afterAll(() => server.stop());

  test.each([
    ['live', 'light', 1280],
    ['live', 'dark', 360],
    ['static', 'light', 360],
  ] as const)(
    '%s, %s and %d wide: it fits, with no error and no serious axe finding',
    async (edition, colorScheme, width) => {
      const root = `${edition === 'live' ? server.url : pathToFileURL(out).href}/`;
      const { page, faults } = await open(root, { colorScheme, viewport: { width, height: 800 } });
      for (const path of PAGES) {
        await page.goto(root + path);
        await page.evaluate(
          "document.querySelectorAll('details:not([name])').forEach((fold) => (fold.open = true))",
        );
        faults.push(...(await axeFindings(page)));
        if ((await page.evaluate<number>('document.documentElement.scrollWidth')) > width)
          faults.push(`${path} is too wide.`);
      }
      expect(faults).toEqual([]);
    },
  );
});
