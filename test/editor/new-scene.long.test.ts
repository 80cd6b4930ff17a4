import { unzipSync } from 'fflate';
import { afterEach, expect, test } from '@jest/globals';
import { edit as editGlb } from '../support/actors.js';
import { readAnpk } from '../support/anpk-reader.js';
import { axeFindings, describeBrowser, useBrowser } from '../support/browser.js';
import { demoCatalog } from '../support/catalog-file.js';
import { gameWith } from '../support/cleo-game.js';
import { startServer } from '../support/cli.js';
import { controlsOf } from '../support/editor.js';
import { unpackImg } from '../support/img-reader.js';
import { expectNear } from '../support/near.js';
import { toneWav } from '../support/sound.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

describeBrowser('in the browser alone', () => {
  const open = useBrowser();
  const running = [];
  afterEach(async () => {
    for (const stop of running.splice(0).reverse()) await stop();
  });

  async function editor(address) {
    const bench = await workbench(demoCatalog);
    const server = await startServer({ db: bench.db });
    const { page, faults } = await open(server.url, { viewport: { width: 1100, height: 700 } });
    running.push(
      () => server.stop(),
      () => page.close(),
    );
    page.setDefaultTimeout(60_000);
    await page.goto(`${server.url}/edit/${address}`);
    return { ...bench, ...controlsOf(page), page, faults };
  }

  test("the manual's new scene is made, and its mod passes check", async () => {
    const { page, faults, button, type, revision, drag, downloaded, run } = await editor('');
    const dialog = page.getByRole('dialog');
    await page.getByRole('button', { name: 'New mod of demo-sa' }).click();
    await type('Name', 'film');
    await button('New scene…').click();
    await dialog.getByLabel('Length in seconds').fill('6');
    await type('Name', 'quay1', dialog);

    await button('Set').click();
    await page
      .getByLabel('Where to')
      .selectOption({ label: await page.locator('option', { hasText: /^dock1a/ }).innerText() });
    await button('Move the scene').click();
    await revision(2);

    await button('Actors').click();
    for (const [model, clip] of [
      ['csmara', 'csmara from demo-sa/office1.ifp'],
      ['csteo', ''],
    ]) {
      await button('Add an actor…').click();
      await dialog.getByLabel('Clip', { exact: true }).fill(clip);
      await type('Model', model, dialog);
      await page.getByRole('group', { name: model }).waitFor();
    }
    const [mara, teo] = ['csmara', 'csteo'].map((name) => page.getByRole('group', { name }));
    await type('Y', '-2', mara);
    await type('X', '1,5', teo);
    await type('Y', '1', teo);
    await type('Heading', '120', teo);
    await revision(8);
    await button('Free view').click();
    await drag(page.getByTitle('Move csmara'), -30);
    await revision(9);
    expect(await axeFindings(page)).toEqual([]);

    await button('Camera').click();
    await page.getByRole('button', { name: 'Take the free view' }).first().click();
    await revision(10);

    await page.keyboard.press('n');
    await page.keyboard.type('You came after all.');
    await page.keyboard.press('Enter');
    await revision(11);
    await button('Scene').click();
    const voice = toneWav(6);
    await page
      .getByLabel('Import a track…')
      .setInputFiles({ name: 'voice.wav', mimeType: 'audio/wav', buffer: voice });
    await page.getByText('It plays the mod’s own track').waitFor();

    await page.getByRole('link', { name: /Get the mod/ }).click();
    await page.getByLabel('Add a CLEO script').check();
    await button('Download the mod').click();
    await dialog.waitFor();
    const files = unzipSync(
      await downloaded(() => dialog.getByRole('button', { name: /^Download/ }).click()),
    );
    const checked = await run('check', tempFolder(files), '--json');
    expect([checked.status, faults]).toEqual([0, []]);

    expect(voice.equals(files['modloader/film/cleo/film-try/quay1.wav'])).toBe(true);
    const entries = unpackImg(files['modloader/film/anim/cuts.img']);
    const { csmara, csteo } = readAnpk(entries.find(({ name }) => name === 'quay1.ifp').bytes).animations;
    expectNear(csteo.tracks[0].keys[0].position.slice(0, 2), [1.5, 1], 1e-3);
    const [x, y] = csmara.tracks[0].keys[0].position;
    expect(Math.hypot(x, y + 2)).toBeGreaterThan(0.1);
    expect(
      gameWith(files['modloader/film/cleo/film-try.cs'], { typed: 'TRY1' }).run(20).played,
    ).toMatchObject([{ name: 'QUAY1', area: 0, sound: 'modloader/film/cleo/film-try/quay1.wav' }]);
  }, 400_000);

  test('an area or a place that another tab has changed meanwhile is not overwritten', async () => {
    const { page, button, mutate, scene } = await editor('');
    const id = 'film/dock1a';
    await mutate('sceneCopy(id: "demo-sa/dock1a", collection: "film")');
    await page.goto(`${page.url()}?scene=${id}`);
    for (const [tab, label, theirs] of [
      ['Scene', 'Area', `sceneDescribe(id: "${id}", area: 8)`],
      ['Actors', 'X', `actorUpdate(id: "${id}", index: 0, position: { x: 8 })`],
    ]) {
      await button(tab).click();
      const field = page.getByLabel(label, { exact: true }).first();
      await field.fill('7');
      await field.press('Enter');
      await page.locator('[data-typing]').first().waitFor({ state: 'detached' });
      await field.fill('9');
      await mutate(theirs);
      await field.press('Enter');
      await page
        .getByText(/Someone has changed it to "?8/)
        .first()
        .waitFor();
      await field.press('Escape');
    }
    expect(await scene(id, '... on ClassicScene { area }')).toEqual({ area: 8 });
  });

  test("one file from Blender brings a scene's actors and camera, after a preview, and one Undo takes both back", async () => {
    const { page, button, revision, downloaded, exported } = await editor('?scene=demo-sa/office1');
    await button('Scene').click();
    await button('Download as .glb…').click();
    const glb = await editGlb(await downloaded(() => button('Download').click()), ({ named, animate }) => {
      named('csmug').setTranslation([0, 1, 1]);
      animate(
        named('Camera'),
        'translation',
        [0, 20],
        [
          [0, 2, 4],
          [1, 2, 4],
        ],
      );
    });
    await page
      .getByLabel('Import from Blender…')
      .setInputFiles({ name: 'take2.glb', mimeType: 'model/gltf-binary', buffer: Buffer.from(glb) });
    await page.getByRole('dialog').getByRole('textbox').fill('film');
    await page.keyboard.press('Enter');
    await page.getByText(/csmug: changed, with/).waitFor();
    await page.getByText('csmara: unchanged').waitFor();
    await button('Take these changes').click();
    await revision(1);
    const [before, after] = [await exported('demo-sa/office1'), await exported('film/office1')];
    expect(Object.keys(after).filter((name) => !after[name].equals(before[name]))).toEqual([
      'office1.dat',
      'office1.ifp',
    ]);
    await button('Undo').click();
    await page
      .getByText(/^Undone/)
      .first()
      .waitFor();
    expect(await exported('film/office1')).toEqual(before);

    // The same file, dropped on the page after a later edit.
    await button('Actors').click();
    const heading = page.getByRole('group', { name: 'csmara' }).getByLabel('Heading');
    await heading.fill('77');
    await heading.press('Enter');
    await page.getByText('animation csmara').first().waitFor();
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], 'take2.glb'),
      );
      return transfer;
    }, Buffer.from(glb).toString('base64'));
    await page.dispatchEvent('body', 'drop', { dataTransfer });
    await page.getByText('csmara: keeps its later edits').waitFor();
    await page.getByLabel('Take the file’s version').check();
    await button('Take these changes').click();
    await page.getByText('Took 2 actors and the camera from take2.glb.').waitFor();
    await page.waitForFunction((field) => field.value === '0', await heading.elementHandle());
  }, 240_000);
});
