import { gunzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { unpackStage } from '../../src/stage/transfer.js';
import { describeBrowser, useBrowser } from '../support/browser.js';
import { cutscenes, startServer } from '../support/cli.js';
import { buildGxt } from '../support/gxt-builder.js';
import { classicCut } from '../support/scene-text.js';
import { tempFolder } from '../support/temp.js';
import { awkwardCatalog } from './awkward-catalog.js';

const SCENE = 'scenes/sa/pro~4009.html';

describeBrowser("the site's controls", () => {
  const open = useBrowser({ webGl: false });
  let server;
  let current;

  beforeAll(async () => {
    const db = await awkwardCatalog();
    const files = {
      'talk.cut': classicCut({ text: ['0,9000,LONG', '1000,500,SHORT'] }),
      'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { LONG: 'Well now, Sweet.', SHORT: 'Stop!' } }),
    };
    await cutscenes(
      ['import', tempFolder(files), '--into', 'a-mod-with-a-name-as-long-as-people-give-them'],
      { db },
    );
    await cutscenes(['import', tempFolder(files), '--into', 'chat'], { db });
    server = await startServer({ db });
  });
  afterAll(() => server.stop());

  async function visit(path, options = {}) {
    current = await open(server.url, options);
    await current.page.goto(`${server.url}/${path}`);
    return current.page;
  }
  afterEach(async () => {
    await current.page.close();
    expect(current.faults).toEqual([]);
  });

  const timeOn = async (page) => Number(await page.getByRole('slider', { name: 'Time' }).inputValue());

  test('the scene list follows the address through Back, names an unknown value, and can be cleared', async () => {
    const page = await visit('scenes.html?model=csguide');
    await page.evaluate('location.hash = "main"');
    await page.getByLabel('Collection').selectOption('con');
    await page.locator('output', { hasText: '1 scene' }).waitFor();
    await page.goBack();
    await page.locator('output', { hasText: '3 scenes' }).waitFor();
    expect(await page.getByLabel('Collection').inputValue()).toBe('');

    await page.goto(`${server.url}/scenes.html?model=csnobody`);
    expect(await page.locator('[data-no-match]').textContent()).toBe(
      'No scene here has the model “csnobody”.',
    );
    expect(await page.locator('tbody tr:visible').count()).toBe(0);
    await page.getByRole('button', { name: 'Clear filters' }).click();
    expect(await page.locator('tbody tr:visible').count()).toBeGreaterThan(100);
    expect(page.url()).toBe(`${server.url}/scenes.html`);
  });

  test('the time goes into the address, and comes back from it', async () => {
    const page = await visit(SCENE);
    await page.getByRole('slider', { name: 'Time' }).fill('2500');
    await page.locator('.cast').getByRole('link', { name: 'csguide' }).first().click();
    await page.waitForURL('**/csguide.html');
    await page.goBack();
    expect([page.url().split('#')[1], await timeOn(page)]).toEqual(['t=2.5', 2500]);
    await page.getByRole('slider', { name: 'Time' }).fill('3000');
    await page.waitForURL('**#t=3');
  });

  test("keys work after a click on the timeline, and a lane's label leaves the time alone", async () => {
    const page = await visit(SCENE);
    await page.locator('.lane.subtitles > span').first().click();
    const clicked = await timeOn(page);
    await page.keyboard.press('ArrowRight');
    await page.locator('.titled > span', { hasText: 'Subtitles' }).click();
    expect((await timeOn(page)) - clicked).toBeGreaterThan(0);
    expect((await timeOn(page)) - clicked).toBeLessThanOrEqual(34);
  });

  test('on a phone, a swipe up from the timeline leaves the time, and one across moves it', async () => {
    const page = await visit(SCENE, {
      hasTouch: true,
      isMobile: true,
      viewport: { width: 360, height: 640 },
    });
    const device = await page.context().newCDPSession(page);
    async function swipe(across, down) {
      await page.locator('.lane.shots').scrollIntoViewIfNeeded();
      const { x, y, width, height } = await page.locator('.lane.shots').boundingBox();
      for (let step = 0; step <= 4; step++) {
        const touchPoints = [{ x: x + width / 2 + step * across, y: y + height / 2 + step * down }];
        await device.send('Input.dispatchTouchEvent', {
          type: step ? 'touchMove' : 'touchStart',
          touchPoints,
        });
      }
      await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      return timeOn(page);
    }
    expect(await swipe(1, -20)).toBe(0);
    expect(await swipe(15, 0)).toBeGreaterThan(4000);
  });

  test('with no WebGL a scene opens on its plan, fetches nothing to draw, and says why', async () => {
    const page = await visit(SCENE);
    expect(await page.getByRole('button', { name: 'Plan' }).getAttribute('aria-pressed')).toBe('true');
    await page.getByRole('button', { name: 'Lens' }).click();
    await page.getByText('This browser has no WebGL').waitFor();
    const fetched = await page.evaluate(
      'performance.getEntriesByType("resource").map(({ name }) => name).join()',
    );
    expect(fetched).toContain('site.js');
    expect(fetched).not.toMatch(/player|stages/);
  });

  test('a caption does not return to a line that the next replaced', async () => {
    const page = await visit('scenes/chat/talk.html#t=1.2');
    const caption = page.locator('.caption');
    expect(await caption.textContent()).toBe('Stop!');
    await page.getByRole('slider', { name: 'Time' }).fill('2000');
    expect(await caption.textContent()).toBe('');
    expect(await page.locator('.transcript .now').count()).toBe(0);

    const file = await (await fetch(`${server.url}/stages/scenes/chat/talk`)).arrayBuffer();
    expect(unpackStage(gunzipSync(file)).captions).toMatchObject([
      { key: 'LONG', startMs: 0, durationMs: 1000 },
      { key: 'SHORT', startMs: 1000, durationMs: 500 },
    ]);
  });

  test('scenes with no files do not bury the other results', async () => {
    const page = await visit('search.html?q=sweet');
    expect((await page.locator('main h2').allTextContents())[0]).toBe('Spoken lines');
    expect(await page.locator('.hits.scene li').count()).toBe(10);
  });

  test('a scene says why it has no camera plot, and what its figures count from', async () => {
    const page = await visit('scenes/chat/talk.html');
    expect(await page.locator('.notice', { hasText: 'no camera plot' }).textContent()).toContain('talk.dat');
    await page.goto(`${server.url}/${SCENE}`);
    expect(await page.locator('.readout').textContent()).toContain("before the scene's offset");
  });

  test('only the last button says "Copied", and not for long', async () => {
    const page = await visit('models/csguide.html', { permissions: ['clipboard-write'] });
    for (const format of ['Markdown', 'MediaWiki']) {
      await page.locator('details', { hasText: `Copy ${format}` }).evaluate((fold) => (fold.open = true));
      await page.getByRole('button', { name: `Copy ${format}` }).click();
      await page.locator('[data-copy]', { hasText: `Copy ${format}` }).waitFor({ state: 'detached' });
    }
    expect(await page.locator('[data-copy]', { hasText: 'Copied' }).count()).toBe(1);
    await page.getByRole('button', { name: 'Copy MediaWiki' }).waitFor();
  });

  test('history has plain titles, changes of words, and a way to every revision', async () => {
    const shifts = Array.from(
      { length: 11 },
      (_, at) =>
        `e${at}: sceneEdit(id: "chat/talk", edits: [{ subtitleUpdate: { index: 0, durationMs: ${9001 + at} } }]) { changes }`,
    );
    await server.query(`mutation { ${shifts.join(' ')}
      a: textSet(input: { collection: "chat", key: "SHORT", text: "Halt!" }) { revision }
      b: textSet(input: { collection: "chat", key: "OTHER", text: "Not ours." }) { revision } }`);
    const page = await visit('scenes/chat/talk.html');
    const titles = async () =>
      (await page.locator('#history summary').allTextContents()).map((title) =>
        title.replace(/ \d{4}-.*/, ''),
      );
    expect((await titles()).slice(0, 2)).toEqual(['American text: words changed', '12. Subtitle changed']);
    expect(await page.locator('#history .changes').first().textContent()).toMatch(
      /^SHORT in MAIN reads ".*Halt!", was "Stop!"$/,
    );
    await page.getByRole('link', { name: 'Show all 12 revisions' }).click();
    await page.waitForURL('**/talk.html?history=all#history');
    expect(await titles()).toContain('1. Imported');
  });

  test('no page scrolls sideways at 320 px', async () => {
    const page = await visit('', { viewport: { width: 320, height: 640 } });
    const collections = ['sa', 'iv', 'x', 'a-mod-with-a-name-as-long-as-people-give-them'].map(
      (name) => `collections/${name}.html`,
    );
    const wide = [];
    for (const path of [
      'index.html',
      ...collections,
      'scenes.html?model=csnobody',
      'search.html?q=cut',
      'commands.html',
      SCENE,
    ]) {
      await page.goto(`${server.url}/${path}`);
      const width = await page.evaluate('document.documentElement.scrollWidth');
      if (width > 320) wide.push([path, width]);
    }
    expect(wide).toEqual([]);
  });
});
