import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { transformSync } from '@swc/core';
import { describeBrowser, useBrowser } from '../support/browser.js';
import { startServer } from '../support/cli.js';
import { expectNear } from '../support/near.js';
import { GREEN, RED, spotsIn } from '../support/picture.js';
import { playerCatalog } from './player-catalog.js';

const PAIR = 'scenes/sa/pair.html';
const LAPTOP = { viewport: { width: 1366, height: 650 } };
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

/** Mono, 8 bits, 8,000 samples a second. */
function silentWav(seconds) {
  const bytes = Buffer.alloc(44 + 8000 * seconds, 128);
  bytes.write('RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data', 'latin1');
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.writeUInt32LE(bytes.length - 44, 40);
  return `data:audio/wav;base64,${bytes.toString('base64')}`;
}

describeBrowser('the player', () => {
  const open = useBrowser();
  let server, page, faults;
  beforeAll(async () => (server = await startServer({ db: await playerCatalog() })));
  afterAll(() => server.stop());
  afterEach(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });

  async function visit(path, { before, ...options } = {}) {
    ({ page, faults } = await open(server.url, { viewport: { width: 800, height: 700 }, ...options }));
    await before?.();
    await page.goto(`${server.url}/${path}`);
  }
  const button = (name) => page.getByRole('button', { name, exact: true });
  const slider = () => page.getByRole('slider', { name: 'Time' });
  const time = async () => Number(await slider().inputValue());
  const caption = () => page.locator('.caption:visible').textContent();
  const drawn = () => button('Play the scene').waitFor();

  test.each([
    ['a laptop', LAPTOP],
    ['a phone', PHONE],
  ])(
    'on %s, the page opens on its picture, with the subtitle, the time and Pause in the window',
    async (_, device) => {
      await visit(PAIR, device);
      await drawn();
      const picture = await page.locator('canvas').boundingBox();
      for (const part of [page.locator('.caption'), page.locator('.time'), button('Play')]) {
        const { y, height } = await part.boundingBox();
        expect(y + height).toBeLessThan(Math.min(device.viewport.height, picture.y + picture.height + 70));
      }
      expect((await spotsIn(page.locator('canvas')))[RED][0]).toBeCloseTo(0.346, 1);
      await button('Play the scene').click();
      await page.locator('.time', { hasText: /^0:04\.00/ }).waitFor();
      expect(await page.evaluate('scrollY')).toBe(0);
    },
  );

  test('Space plays, the arrows step or jump, and F fills the screen, with no click first', async () => {
    await visit('scenes/iv/ferry_1.html#view=plan');
    for (const key of ['ArrowRight', 'Shift+ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
    expect(await time()).toBe(334);
    await page.keyboard.press('Space');
    await button('Pause').waitFor();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Space');
    await button('Play').waitFor();
    expect(await time()).toBeGreaterThanOrEqual(5334);

    await page.keyboard.press('f');
    await page.locator(':fullscreen').getByRole('button', { name: 'Play' }).waitFor();
    expect((await page.locator('.view:visible').boundingBox()).width).toBeGreaterThan(770);
    await button('Leave full screen').click();
    await page.locator(':fullscreen').waitFor({ state: 'detached' });

    await page.getByRole('searchbox').pressSequentially('f f');
    expect(await page.getByRole('searchbox').inputValue()).toBe('f f');
  });

  test('the free view orbits by keyboard, and the time stays', async () => {
    await visit(PAIR);
    await drawn();
    await button('Free view').press('Enter');
    await page.locator('.canvas:focus').waitFor();
    const spots = async () => (await spotsIn(page.locator('canvas'))).flat();
    const before = await spots();
    await page.keyboard.press('Shift+ArrowRight');
    expect(Math.abs((await spots())[0] - before[0])).toBeGreaterThan(0.02);
    expect(await time()).toBe(0);
    await page.keyboard.press('Shift+ArrowLeft');
    expectNear(await spots(), before, 0.005);
  });

  test('the whole page follows the language menu, and a copied link keeps time, view and language', async () => {
    await visit(`${PAIR}#t=1.2`, { permissions: ['clipboard-read', 'clipboard-write'] });
    await button('Plan').click();
    await page.getByLabel('Language').selectOption('French');
    await button('Copy link').click();
    await button('Copied').waitFor();
    const link = await page.evaluate('navigator.clipboard.readText()');
    await page.goto('about:blank');
    await page.goto(link);
    expect([await time(), await button('Plan').getAttribute('aria-pressed'), await caption()]).toEqual([
      1200,
      'true',
      'Bonjour.',
    ]);
    for (const part of ['.storyboard p', '.transcript p'])
      expect(await page.locator(`${part}:visible`).first().textContent()).toBe('Bonjour.');
    expect(await page.locator('#wiki-text summary:visible').first().textContent()).toContain('french');

    await page.locator('.language > summary', { hasText: 'american' }).click();
    await page.locator('.caption', { hasText: 'Hello there.' }).waitFor();
    expect(await page.getByLabel('Language').inputValue()).toBe('american');
  });

  test('a line with no French shows its key in every view', async () => {
    await visit(`${PAIR}#t=3&language=french`);
    await drawn();
    await page.getByLabel('Play beside').selectOption({ label: 'fix/pair' });
    await page.locator('.caption', { hasText: '[BYE]' }).nth(1).waitFor();
    await button('Plan').click();
    expect([await caption(), await page.locator('#shot-2 p:visible').textContent()]).toEqual([
      '[BYE]',
      '[BYE]',
    ]);
  });

  test('a moment with no camera shows one plan, and the controls stay where they are', async () => {
    await visit('scenes/iv/ferry_1.html#view=plan', LAPTOP);
    await page.getByText('Location 1 of 2').waitFor();
    const before = await slider().boundingBox();
    await slider().fill('20000');
    await page.getByText('no camera for this moment').waitFor();
    expect([await page.locator('.stage .ground').count(), await slider().boundingBox()]).toEqual([1, before]);
  });

  test.each([
    ['scene', '**/stages/**'],
    ['player', '**/player.js'],
  ])('when the %s cannot be loaded, it says so and can be tried again', async (what, address) => {
    await visit(PAIR, { before: () => page.route(address, (route) => route.abort(), { times: 1 }) });
    await page.getByText(`The ${what} could not be loaded.`).waitFor();
    await button('Try again').click();
    await drawn();
    expect(faults.splice(0)).toEqual([expect.stringContaining('ERR_FAILED')]);
  });

  test('choosing the plan while the picture loads starts nothing', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await visit(PAIR, {
      before: () => page.route('**/stages/**', (route) => held.then(() => route.continue())),
    });
    await page.getByText('Loading…').waitFor();
    await button('Plan').click();
    release();
    await page.getByText('Loading…').waitFor({ state: 'detached' });
    expect([await time(), await button('Play').count(), await page.locator('canvas').isVisible()]).toEqual([
      0,
      1,
      false,
    ]);
  });

  test('a frame back from a cut and a frame on again is after the cut', async () => {
    await visit(`${PAIR}#view=plan`);
    const seen = [];
    for (const step of ['Next shot', 'Previous frame', 'Next frame']) {
      await button(step).click();
      seen.push(await page.locator('[data-reading=Camera]').textContent());
    }
    expect(seen).toEqual(['2.0, -5.0, 1.0', '0.0, -5.0, 1.0', '2.0, -5.0, 1.0']);
  });

  test("the editor's free view shows the lens's frame, and what that holds is what is stored", async () => {
    await visit('edit/?scene=fix/pair', { viewport: { width: 1280, height: 720 } });
    const canvas = page.locator('canvas');
    await button('Free view').click();
    await button('To the camera').click();
    for (const key of ['Shift+S', 'Shift+S', 'Shift+D', 'ArrowUp']) await page.keyboard.press(key);
    const flying = await spotsIn(canvas);
    const points = await page.locator('.lens-frame polygon').getAttribute('points');
    const [corner, right, , top] = points
      .split(' ')
      .map((point) => point.split(',').map((value, axis) => value * (axis ? -9 / 16 : 1)));
    const along = (spot, end) => {
      const [side, way] = [end, spot].map(([x, y]) => [x - corner[0], y - corner[1]]);
      return (2 * (side[0] * way[0] + side[1] * way[1])) / Math.hypot(...side) ** 2 - 1;
    };
    const framed = [RED, GREEN].flatMap((colour) => [
      along(flying[colour], right),
      (along(flying[colour], top) * 9) / 16,
    ]);

    await Promise.all([
      page.waitForResponse((response) => response.request().postData()?.includes('shotViewSet')),
      button('Take the free view').first().click(),
    ]);
    await page.reload();
    await canvas.waitFor();
    await page.getByText('Loading…').waitFor({ state: 'detached' });
    expectNear((await spotsIn(canvas)).flat(), framed, 0.015);
    expect(Math.abs(framed[0] - flying[RED][0])).toBeGreaterThan(0.01);
  });

  test('the clock takes its time from a sound, and runs on where that ends or is damaged', async () => {
    await visit('flags.html', { bypassCSP: true });
    await page.mouse.click(1, 300);
    const source = readFileSync(new URL('../../web/player/clock.ts', import.meta.url), 'utf8');
    const { code } = transformSync(source, { jsc: { parser: { syntax: 'typescript' }, target: 'es2022' } });
    await page.addScriptTag({ content: code.replace('export class Clock', 'window.Clock = class') });
    /** Plays from 2 s to the end at 3.3 s, and gives the times of the clock and the sound at each frame. */
    const played = (address) =>
      page.evaluate(async (src) => {
        const [clock, sound, times] = [new window.Clock(3300), new Audio(src), []];
        sound.defaultPlaybackRate = sound.playbackRate = 2;
        clock.follow(sound);
        clock.seek(2000);
        clock.play();
        await new Promise((resolve) =>
          clock.watch((timeMs) =>
            clock.isPlaying ? times.push([timeMs, sound.currentTime * 1000]) : resolve(),
          ),
        );
        return times;
      }, address);

    const times = await played(silentWav(3));
    const heard = times.filter(([, soundMs]) => soundMs < 3000);
    expect(heard.at(-1)[0]).toBeGreaterThan(2500);
    expect(heard.filter(([clockMs, soundMs]) => clockMs < 2000 || Math.abs(clockMs - soundMs) > 33)).toEqual(
      [],
    );
    expect(times.at(-1)[0]).toBe(3300);
    expect((await played('data:audio/wav;base64,AAAA')).at(-1)[0]).toBe(3300);
  });
});
