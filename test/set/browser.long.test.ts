import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { decode } from 'fast-png';
import { zipSync } from 'fflate';
import { MeshBuilder } from '../../scripts/demo/mesh.mjs';
import { writeDff } from '../../scripts/writers/renderware.mjs';
import { axeFindings, describeBrowser, useBrowser } from '../support/browser.js';
import { startServer } from '../support/cli.js';
import { loadersOf, MAP_MODELS, mappedGame } from '../support/mapped-game.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';

const mesh = new MeshBuilder(0).box([0, 0, 0], [4, 4, 6], { texture: 'wall' });
const [day, night] = [128, 32].map((level) => mesh.positions.map(() => [level, level, level, 255]));
const house = writeDff({ frames: [{ name: 'house', parent: -1 }], meshes: [{ ...mesh, day, night }] });
/** The house fills the middle of the picture. The scene `bare` removes it. */
const GAME = mappedGame(
  { street: {}, bare: { remove: ['100,210,10,house'] }, room: { info: ['offset 100 200 999'] } },
  { models: { ...MAP_MODELS, 'house.dff': house } },
);

/** The wall is (200, 100, 50), and the ambient light is as red as its row's number. */
const lit = (baked, row) => [(200 * (baked + row)) / 255, (100 * baked) / 255, (50 * baked) / 255];

/** Waits until the picture has this colour a little above its middle. */
async function expectColour(page, wanted) {
  let seen;
  for (let attempt = 0; attempt < 40; attempt++) {
    const { width, height, channels, data } = decode(await page.locator('.canvas canvas').screenshot());
    seen = [...data.subarray(channels * (Math.floor(0.33 * height) * width + (width >> 1))).subarray(0, 3)];
    if (seen.every((level, channel) => Math.abs(level - wanted[channel]) <= 2)) return;
  }
  expect(seen).toEqual(wanted);
}

describeBrowser('a scene in its set', () => {
  const open = useBrowser();
  async function visit(path, work) {
    const bench = await workbench();
    await bench.add(GAME);
    await bench.mutate('collectionCreate(name: "fix", game: "sa")');
    const server = await startServer({ db: bench.db });
    const { page, faults } = await open(server.url, { viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(60_000);
    try {
      await page.goto(server.url + path);
      await work(page, bench, server.url);
      expect(faults).toEqual([]);
    } finally {
      await page.close();
      await server.stop();
    }
  }

  test('has the light of the hour and the weather, and lacks what it removes', () =>
    visit('/scenes/sa/street.html', async (page, _, url) => {
      await expectColour(page, lit(128, 12));
      await page.getByRole('slider', { name: 'Hour' }).fill('22');
      await page.getByLabel('Weather').selectOption('10');
      await expectColour(page, lit(32, 87));
      expect(await axeFindings(page)).toEqual([]);
      await page.goto(`${url}/scenes/sa/bare.html`);
      await expectColour(page, [3, 4, 5]);
    }));

  test('is dressed and moved in the editor', () =>
    visit('/edit/?scene=fix/street', async (page, { scene }) => {
      const press = async (name) => {
        await page.getByRole('button', { name, exact: true }).click();
      };
      const cut = async () =>
        (await scene('fix/street', 'files { name text }')).files.find(({ name }) => name === 'street.cut')
          .text;
      await press('Set');
      await press('Extra colour 3');
      await expectColour(
        page,
        lit(128, 170).map((level, channel) => (channel ? level : 200)),
      );
      await page.locator('.canvas').click();
      await page.locator('.picked', { hasText: 'house' }).waitFor();
      expect(await axeFindings(page)).toEqual([]);
      await press('Hide it in this scene');
      await expectColour(page, [3, 4, 5]);
      await page.getByLabel('New effect').selectOption('steam');
      await press('Add the effect');
      await page.getByLabel('Effect 1', { exact: true }).waitFor();
      await page.getByLabel('Area').selectOption('0');
      await page.getByLabel('Where to').selectOption('room');
      await press('Move the scene');
      await page.getByText('The mod now stores area 3').waitFor();
      await page
        .getByLabel('Area')
        .locator('option:checked', { hasText: 'Interior 3' })
        .waitFor({ state: 'attached' });
      const text = await cut();
      expect(text).toMatch(/offset 100 200 999\.0+/);
      expect(text).toMatch(/remove\s+100\.0+,210\.0+,10\.0+,house/);
      expect(text).toMatch(/extracol\s+3\s/);
      // On the house's near wall, and carried up with the scene.
      expect(text).toMatch(/steam,0,-1,0,0,(100\.0|99\.9)\d+,208\.0+,(1000\.0|999\.9)/);

      // The move and its area are taken back together.
      await press('Undo');
      await page.getByText(/^Undone/).waitFor();
      expect(await cut()).toMatch(/offset 100 200 10\s/);
      expect(await scene('fix/street', '... on ClassicScene { area }')).toEqual({ area: null });
    }));
});

test('a set is published only with the files', async () => {
  const { add, db, run } = await workbench();
  await add(GAME);
  for (const [args, isGiven] of [
    [[], false],
    [['--with-files'], true],
  ]) {
    const server = await startServer({ db, args: ['--allow-host', 'wiki.example', ...args] });
    const { ok } = await fetch(`${server.url}/stages/sets/sa/street`);
    const answer = await server.post({
      query: '{ scene(id: "sa/street") { glb(withSet: true) { file { base64 } } } }',
    });
    const glb = (await answer.json()).data?.scene?.glb?.file.base64;
    await server.stop();
    const out = tempFolder();
    await run('site', '--out', out, ...args);
    expect([ok, Boolean(glb), 'stages/sets/sa/street.bin' in filesBelow(out)]).toEqual([
      isGiven,
      isGiven,
      isGiven,
    ]);
  }
});

test("the map of a game's ZIP outlives the unpacking", async () => {
  const { catalog, db } = await workbench();
  const entries = Object.entries(GAME).map(([path, bytes]) => [`GTA/${path}`, Buffer.from(bytes)]);
  await catalog.import([join(tempFolder({ 'game.zip': zipSync(Object.fromEntries(entries)) }), 'game.zip')]);
  expect((await loadersOf(db)).set('sa/street')).toMatchObject({ objects: { length: 4 }, gaps: [] });
});
