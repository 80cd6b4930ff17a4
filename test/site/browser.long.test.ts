import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeBrowser, useBrowser, type Visit } from '../support/browser.js';
import { cutscenes, startServer } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';
import { awkwardCatalog, MARKUP, MARKUP_MODEL, EVERY_COLLECTION } from './awkward-catalog.js';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

/** Where the view cone starts on the plot that shows, and which way the middle of it points. */
async function coneOn(page: Page) {
  const path = await page.locator('.plan:visible .cone').getAttribute('d');
  const [x, y, leftX, leftY, , , , , , rightX, rightY] = path?.match(/-?[\d.]+/g)?.map(Number) ?? [];
  const [left, right] = [Math.atan2(leftY - y, leftX - x), Math.atan2(rightY - y, rightX - x)];
  const degrees = Math.round((Math.acos(Math.cos(right - left)) * 180) / Math.PI);
  return { x, degrees, points: leftY + rightY < 2 * y ? 'up' : 'down' };
}

describeBrowser('in a browser', () => {
  const open = useBrowser({ webGl: false });
  const roots: Record<string, string> = {};
  const out = tempFolder();
  const host = createServer(async ({ url = '' }, response) => {
    const path = url.split('?')[0];
    const body = await readFile(join(out, path.replace('/wiki/gta/', ''))).catch(() => null);
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(body);
  });
  let server: Awaited<ReturnType<typeof startServer>>;

  beforeAll(async () => {
    const db = await awkwardCatalog();
    await cutscenes(['site', '--out', out, ...EVERY_COLLECTION], { db });
    server = await startServer({ db });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    roots.live = `${server.url}/`;
    roots['static, from disk'] = `${pathToFileURL(out).href}/`;
    roots['static, from a sub-path'] = `http://127.0.0.1:${(host.address() as AddressInfo).port}/wiki/gta/`;
  });
  afterAll(async () => {
    host.close();
    await server.stop();
  });

  let current: Visit;
  async function visit(edition: string, path: string, options = {}) {
    current = await open(roots[edition], options);
    await current.page.goto(roots[edition] + path);
    return current.page;
  }
  afterEach(async () => {
    await current.page.close();
    expect(current.faults).toEqual([]);
  });

  describe.each(['live', 'static, from disk', 'static, from a sub-path'])('%s', (edition) => {
    test('search leads to a model and a scene, whose scrubber moves the camera and the subtitle', async () => {
      const page = await visit(edition, 'index.html');
      await page.getByRole('searchbox').fill('CSGui');
      await page.keyboard.press('Enter');
      await page.getByRole('link', { name: 'csguide' }).click();
      await page.locator('.appearances').getByRole('link', { name: 'pro@09' }).click();
      await page.waitForURL('**/pro~4009.html');
      expect(await page.locator('.lead').textContent()).toBe(MARKUP);
      expect(await page.locator('.cast .name').allTextContents()).toContain(MARKUP_MODEL);

      const [slider, caption] = [page.getByRole('slider', { name: 'Time' }), page.locator('.caption')];
      const opening = await coneOn(page);
      expect(await caption.textContent()).toBe('');
      await slider.fill('2000');
      expect(await caption.textContent()).toBe('Walk with me.');
      expect(await page.locator('[data-reading=Camera]').textContent()).toBe('4.0, 0.0, 2.0');
      expect(await coneOn(page)).toMatchObject({ degrees: 40, points: 'up' });
      expect((await coneOn(page)).x).toBeGreaterThan(opening.x);

      await slider.fill('6000');
      expect(await caption.textContent()).toBe('Far away now.');
      expect(await page.locator('.plan:visible').textContent()).toContain('Location 2 of 2');
      expect(await page.locator('[data-reading=Camera]').textContent()).toBe('500.0, 0.0, 2.0');
      expect((await coneOn(page)).degrees).toBe(90);
    });

    test('a line that is found opens its scene at its time, in its language', async () => {
      const page = await visit(edition, 'search.html?q=moi+VIEN');
      await page.getByRole('link', { name: 'Viens avec moi.' }).click();
      await page.waitForURL('**/pro~4009.html#*');
      expect(await page.getByRole('slider').inputValue()).toBe('1000');
      expect(await page.locator('.caption').textContent()).toBe('Viens avec moi.');
    });

    test('results come by kind, with counts and further pages', async () => {
      const page = await visit(edition, 'search.html?q=s');
      const scenes = page.locator('section', { has: page.locator('.hits.scene') });
      const total = Number((await scenes.locator('header p').textContent())?.replace('1 to 10 of ', ''));
      expect(total).toBeGreaterThan(100);
      expect(await scenes.locator('li').first().textContent()).not.toContain('no files');
      await page.getByRole('link', { name: `All ${total} scenes` }).click();
      await page.getByRole('link', { name: 'Next page' }).click();
      await page.getByText(`51 to 100 of ${total}`).waitFor();
      expect(await page.locator('.hits li').count()).toBe(50);
      await page.getByRole('link', { name: /^Opcodes and natives \d/ }).click();
      await page.locator('.hits.command a').first().click();
      await page.locator('.glossary > :target').waitFor();
    });

    test.each([
      ['cafe ЕЛК', ['pro@09', MARKUP]],
      ['"far* away" -(', ['Far away now.']],
      ['csguide OR walk', []],
      ['uide', ['csguide']],
      ['sa/pro@09.cut', ['pro@09']],
      ['with me far', ['Walk with me. Far away now.']],
      ['USE_ONE_AUDIO', ['FLAG_USE_ONE_AUDIO']],
      ['guide', ['csguide']],
      ['crashv2a', ['crasv2a']],
      ['a#b 1.x', ['mobs/A#B 1.x']],
    ])('searching for %s finds %j', async (text, titles) => {
      const page = await visit(edition, `search.html?q=${encodeURIComponent(text)}`);
      expect(await page.getByRole('status').textContent()).toContain(text);
      expect(await page.locator('.hits a').allTextContents()).toEqual(titles);
    });
  });

  test('the scrubber follows keys, transcript times and the timeline, and plays to the end', async () => {
    const page = await visit('live', 'scenes/sa/pro~4009.html');
    const slider = page.getByRole('slider');
    await slider.press('ArrowRight');
    expect(await slider.inputValue()).toBe('34');
    await page.getByRole('link', { name: '0:05.0' }).click();
    expect(await slider.inputValue()).toBe('5000');
    await page.locator('.lane.subtitles > span').first().click();
    expect(Math.round(Number(await slider.inputValue()) / 100)).toBe(20);

    await slider.fill('7800');
    await page.getByRole('button', { name: 'Play' }).click();
    await page.locator('.time', { hasText: /^0:08\.00/ }).waitFor();
    await page.getByRole('button', { name: 'Play' }).waitFor();
  });

  test('the scene list filters and sorts, keeps listed scenes last, and remembers it in the address', async () => {
    const page = await visit('static, from disk', 'scenes.html');
    const names = () => page.locator('tbody tr:visible .name').allTextContents();
    await page.getByRole('button', { name: 'Scene' }).click();
    expect((await names()).slice(0, 5)).toEqual(['a#b', 'con', 'dock', 'pro@09', 'bcesa4w']);

    await page.getByLabel('Model').selectOption('csguide');
    await page.getByRole('button', { name: 'Cast' }).dblclick();
    await page.reload();
    expect(await names()).toEqual(['pro@09', 'a#b', 'con']);
    await page.getByLabel('Collection').selectOption('con');
    expect(await names()).toEqual(['con']);
    expect(await page.locator('output').textContent()).toBe('1 scene');

    for (const filter of ['flag=LEAK_RADIO', 'game=GTA4']) {
      await page.goto(new URL(`?${filter}`, page.url()).href);
      expect(await names()).toEqual(['dock']);
    }
  });

  test('the motion plot names the key where the pose leaps, and reads off ticks', async () => {
    const page = await visit('live', 'animations.html');
    await page.getByRole('link', { name: 'mobs/a#b 1.x' }).click();
    await page.waitForURL('**/animations/x/*');
    await page.getByRole('slider').fill('11');
    expect(await page.locator('figcaption').textContent()).toMatch(
      /jumps on reaching key 11\.key 11, tick 100$/,
    );
  });

  test('wiki text goes to the clipboard', async () => {
    const page = await visit('live', 'models/csguide.html', {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await page.locator('summary', { hasText: 'Markdown' }).click();
    await page.getByRole('button', { name: 'Copy Markdown' }).click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate('navigator.clipboard.readText()')).toMatch(
      /^## csguide\s+Appears in 3 cutscenes/,
    );
  });

  test('without JavaScript, search works and a scene shows every plot and no dead control', async () => {
    const page = await visit('live', 'index.html', { javaScriptEnabled: false });
    await page.getByRole('searchbox').fill('far away');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'Far away now.' }).click();
    await page.waitForURL('**/pro~4009.html#*');
    expect(await page.locator('.plan:visible').count()).toBe(2);
    expect(await page.locator('.transcript').getByText('Walk with me.', { exact: true }).isVisible()).toBe(
      true,
    );
    expect(await page.locator('main :is(input, button):visible').count()).toBe(0);
  });
});
