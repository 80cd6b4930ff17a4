import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { openCatalog } from '../../src/index.js';
import { describeBrowser, useBrowser } from '../support/browser.js';
import { startServer } from '../support/cli.js';
import { gta4Cut } from '../support/made-up-games.js';
import { expectNear } from '../support/near.js';
import { GREEN, RED, spotsIn } from '../support/picture.js';
import { stagedScene } from '../support/staged-scene.js';
import { tempDb, tempFolder } from '../support/temp.js';

const HALF_WIDTH_METRES = 5 * Math.tan(Math.PI / 6);

/** Where a point five metres ahead shows, from -1 to 1 across the picture and on the same scale upwards. */
const projected = (right, up) => [right / HALF_WIDTH_METRES, up / HALF_WIDTH_METRES];

let server;
beforeAll(async () => {
  const db = tempDb();
  const catalog = await openCatalog(db);
  await catalog.import(tempFolder(stagedScene()));
  await catalog.import(tempFolder({ 'dock.cut': gta4Cut('dock') }));
  await catalog.query(
    'mutation { sceneCopy(id: "sa/pair", collection: "fix") { changes } sceneEdit(id: "fix/pair", edits: [{ modelReplace: { from: "csman", to: "csbox" } }]) { changes } }',
  );
  await catalog.close();
  server = await startServer({ db });
});
afterAll(() => server.stop());

test('a storyboard has a still for each shot, with the lines spoken in it', async () => {
  const page = await (await fetch(`${server.url}/scenes/sa/pair.html`)).text();
  expect(page).toMatch(/id="shot-1".*Hello there\..*id="shot-2"/s);
  const stills = await Promise.all(
    [1, 2, 3].map((shot) => fetch(`${server.url}/stills/sa/pair/${shot}.svg`)),
  );
  expect(stills.map(({ status }) => status)).toEqual([200, 200, 404]);
  expect(await stills[0].text()).not.toBe(await stills[1].text());
});

describeBrowser('the player', () => {
  const open = useBrowser();

  async function watch(id) {
    const { page, faults } = await open(server.url, { viewport: { width: 900, height: 900 } });
    await page.goto(`${server.url}/scenes/${id}.html`);
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const canvas = page.locator('.player canvas');
    await canvas.waitFor();
    await page.getByText('Loading…').waitFor({ state: 'hidden' });
    return { page, faults, press, canvas };
  }

  test('draws each actor where the camera maths says, and a cut falls on its frame', async () => {
    const { page, faults, press, canvas } = await watch('sa/pair');
    await page.locator('.caption', { hasText: 'Hello there.' }).waitFor();
    const before = [projected(1, 0.5), projected(-0.5, -0.5)].flat();
    const after = [projected(-1, 0.5), projected(-2.5, -0.5)].flat();

    await press('Next shot');
    await press('Previous frame');
    expect(await page.getByRole('slider', { name: 'Time' }).inputValue()).toBe('1967');
    expectNear((await spotsIn(canvas)).flat(), before, 0.008);
    await press('Next frame');
    expectNear((await spotsIn(canvas)).flat(), after, 0.008);
    expect(faults).toEqual([]);
  });

  test("plays a mod's scene beside the game's, on one clock", async () => {
    const { page, canvas } = await watch('sa/pair');
    await page.getByLabel('Play beside').selectOption({ label: 'fix/pair' });
    await page.locator('.caption', { hasText: 'Hello there.' }).nth(1).waitFor();
    await page.getByRole('slider', { name: 'Time' }).fill('3000');
    const [game, mod] = [await spotsIn(canvas.nth(0)), await spotsIn(canvas.nth(1))];
    expectNear(game[GREEN], projected(-2.5, -0.5), 0.015);
    expect([mod[GREEN], mod[RED].some(Number.isNaN)]).toEqual([[NaN, NaN], false]);
  });

  test('says what it lacks', async () => {
    const { page } = await watch('iv/dock');
    expect(await page.locator('.gaps li').textContent()).toContain('for want of dock_0.wad');
  });
});
