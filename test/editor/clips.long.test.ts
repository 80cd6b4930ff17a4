import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { encode } from 'fast-png';
import { readX } from '../../src/formats.js';
import { axeFindings, describeBrowser } from '../support/browser.js';
import { useEditor } from '../support/editor.js';
import { expectValid, partsOf } from '../support/gltf.js';
import { GREEN, RED, spotsIn } from '../support/picture.js';
import { until } from '../support/until.js';
import { block, writeX } from '../support/x-model.js';
import { flagX } from '../support/x-skinned.js';

// It leaps at the 11th of 20 keys.
const places = Array.from({ length: 20 }, (_, key) => [10 * key, [key / 10 + (key < 10 ? 0 : 9), 1, 0]]);
const set = (name, bone) => ({ name, animations: [{ bone, blocks: [block(2, ...places)] }] });
const model = { bones: ['Hip', 'Hat'], sets: [set('HipAction', 'Hip'), set('HatAction', 'Hat')] };
const prepare = (bench) => bench.add({ 'imp.x': writeX(model) }, { into: 'x' });
const setsOf = (bytes) =>
  readX(bytes).sets.map(({ name, animations }) => [
    name,
    animations.length,
    animations[0].blocks[0].times.at(-1),
  ]);

describeBrowser('the page of a .x file', () => {
  const edit = useEditor();

  async function opened(options = {}) {
    const editor = await edit('?file=x/imp.x', { prepare, ...options });
    const { page } = editor;
    await page.getByText('/ 20').waitFor();
    return {
      ...editor,
      clip: (number) => page.getByRole('group', { name: `Clip ${number}` }),
      ranges: () => page.locator('.range').evaluateAll((all) => all.map(({ title }) => title)),
      keyPx: (await page.locator('.range-plot').boundingBox()).width / 20,
    };
  }

  test('starts from the jumps of all sets together, takes drags and names, and gives both kinds of file', async () => {
    const { page, button, clip, ranges, keyPx, drag, type, downloaded, faults } = await opened();
    expect(await ranges()).toEqual(['clip1: 1 to 10', 'clip2: 11 to 20']);
    await drag(page.locator('.range i').nth(1), -4 * keyPx);
    await drag(page.locator('.range span').first(), keyPx);
    await type('Name', 'walk', clip(1));
    await type('From', '15', clip(2));
    await drag(page.locator('.range-plot svg'), 2 * keyPx);
    await page.reload();
    await clip(3).waitFor();
    expect(await ranges()).toEqual(['walk: 2 to 7', 'clip2: 15 to 20', 'clip3: 11 to 13']);

    await button('Remove clip3').click();
    expect(setsOf(await downloaded(() => button('Download .x').click()))).toEqual([
      ['walk', 2, 50],
      ['clip2', 2, 50],
    ]);
    const glb = await downloaded(() => button('Download .glb').click());
    await expectValid(glb);
    expect(partsOf(glb).json.animations.map(({ name }) => name)).toEqual(['walk', 'clip2']);
    expect(faults).toEqual([]);
  });

  test('plays a clip, keeps the plan through a refusal, splits in the catalog, and goes back', async () => {
    const { page, button, clip, type, exported } = await opened();
    await page.locator('.player canvas').waitFor();
    await page.locator('[aria-label=Time]:not([max="0"])').waitFor();
    await button('Play clip2').click();
    await button('Pause').click();
    expect(parseInt(await page.getByLabel('Position').textContent())).toBeGreaterThanOrEqual(11);

    await type('To', '99', clip(2));
    await button('Split it in the catalog').click();
    await page.getByRole('alert').filter({ hasText: '99' }).waitFor();
    await page.keyboard.press('Control+z');
    await button('Split it in the catalog').click();
    await button('Go back to revision 1').waitFor();
    expect(setsOf((await exported('x'))['imp.x'])).toEqual([
      ['clip1', 2, 90],
      ['clip2', 2, 90],
    ]);
    await button('Go back to revision 1').click();
    await button('Go back to revision 2').waitFor();
    expect((await exported('x'))['imp.x']).toEqual(writeX(model));
  });

  test('after a split in the catalog, both downloads keep its names, and going back brings back its list', async () => {
    const { page, button, clip, ranges, type, downloaded } = await opened();
    await type('Name', 'walk', clip(1));
    await type('Name', 'run', clip(2));
    await button('Split it in the catalog').click();
    await button('Play run').and(page.locator('.set button')).click();
    await page.locator('.set[aria-current=true]', { hasText: 'run' }).waitFor();
    const x = setsOf(await downloaded(() => button('Download .x').click()));
    const { animations } = partsOf(await downloaded(() => button('Download .glb').click())).json;
    expect([...x.map(([name]) => name), ...animations.map(({ name }) => name)]).toEqual([
      'walk',
      'run',
      'walk',
      'run',
    ]);
    expect(await axeFindings(page, { anyImpact: true })).toEqual([]);
    await button('Undo the last change').click();
    await clip(2).waitFor();
    expect(await ranges()).toEqual(['walk: 1 to 10', 'run: 11 to 20']);
  });

  test('another unit converts the numbers, and a download waits for a refused field and takes one click', async () => {
    const { page, button, clip, ranges, downloaded } = await opened();
    await page.getByLabel('The numbers count').selectOption('TICK');
    expect(await ranges()).toEqual(['clip1: 0 to 90', 'clip2: 100 to 190']);
    await page.getByLabel('The numbers count').selectOption('FRAME');
    expect(await ranges()).toEqual(['clip1: 0 to 9', 'clip2: 10 to 19']);
    await page.getByLabel('The numbers count').selectOption('KEY');
    await button('Keep the old numbers').click();
    expect(await ranges()).toEqual(['clip1: 0 to 9', 'clip2: 10 to 19']);
    await button('Undo').click();

    const downloads = [];
    page.on('download', (download) => downloads.push(download));
    await clip(1).getByLabel('To').fill('four');
    await button('Download .x').click();
    await page.getByText('A field is marked in red.').waitFor();
    await clip(1).getByLabel('To').fill('4');
    const [first] = setsOf(await downloaded(() => button('Download .x').click({ delay: 100 })));
    expect([first, downloads.length]).toEqual([['clip1', 2, 30], 1]);
  });

  test('the model wears the texture that was imported with it, and then one that is chosen', async () => {
    const png = (...rgb) => Buffer.from(encode({ width: 1, height: 1, data: Uint8Array.of(...rgb, 255) }));
    const flag = Buffer.from(flagX('flag.png')).toString().replace('1.0;0.5;0.0;1.0;;', '1.0;1.0;1.0;1.0;;');
    const { page } = await edit('?file=x/flag.x', {
      prepare: (bench) => bench.add({ 'flag.x': flag, 'flag.png': png(255, 0, 0) }, { into: 'x' }),
    });
    const wears = async (colour) => !Number.isNaN((await spotsIn(page.locator('canvas')))[colour][0]);
    await until(() => wears(RED));
    await page
      .getByLabel('Choose textures')
      .setInputFiles({ name: 'FLAG.png', mimeType: 'image/png', buffer: png(0, 255, 0) });
    await until(() => wears(GREEN));
    expect(await wears(RED)).toBe(false);
  });

  test.each(['light', 'dark'])(
    "is linked from the site, loads Luanti's list, and axe finds nothing in %s",
    async (colorScheme) => {
      const { page, ranges } = await opened({ colorScheme });
      await page.getByRole('link', { name: 'Back to the site' }).click();
      await page.getByRole('link', { name: 'Split it into clips' }).click();
      const buffer = Buffer.from('animation = { run_start = 20, run_end = 80 }');
      await page
        .getByLabel('Load a clip list')
        .setInputFiles({ name: 'imp.lua', mimeType: 'text/plain', buffer });
      await page.locator('.range', { hasText: 'run' }).waitFor();
      expect([await ranges(), await page.getByLabel('The numbers count').inputValue()]).toEqual([
        ['run: 20 to 80'],
        'TICK',
      ]);
      expect(await axeFindings(page, { anyImpact: true })).toEqual([]);
    },
  );
});

describeBrowser("a scene's other tools", () => {
  const edit = useEditor();

  test('send it to Blender, and take a camera back as one revision with the cuts that are typed', async () => {
    const { page, button, downloaded, revision, seen } = await edit('?scene=fix/prolog1');
    await button('Scene').click();
    await button('Download as .glb…').click();
    await expectValid(await downloaded(() => button('Download').click()));

    const buffer = readFileSync(new URL('../fixtures/blender/keyed.glb', import.meta.url));
    await page
      .getByLabel('Import from Blender…')
      .setInputFiles({ name: 'keyed.glb', mimeType: 'model/gltf-binary', buffer });
    const cuts = page.getByLabel('Cuts, in milliseconds');
    expect(await cuts.inputValue()).toBe('2000 3500');
    await cuts.fill('1000, 2000, 3500');
    await button('Replace the camera').click();
    await revision(1);
    const ends = async () => (await seen('fix/prolog1', 'shots { endMs }')).shots.map(({ endMs }) => endMs);
    expect((await ends()).slice(-3)).toEqual([2000, 3500, 5000]);
    await button('Undo').click();
    await page
      .getByText(/^Undone/)
      .first()
      .waitFor();
    expect(await ends()).toEqual([10_000]);
  });

  test('set and clear its notes, with no mod, and show their history', async () => {
    const { page, button, type, scene } = await edit('?scene=sa/prolog1');
    await button('Notes').click();
    await type('Description', 'At the <b>gate</b>');
    await type('Character', 'The Case', page.getByRole('group', { name: 'cscase' }));
    await type('Home again.', 'The Case');
    await page.getByText('cscase, character: "The Case"').waitFor();
    await page.getByText('PRO_01, speaker: "The Case"').waitFor();
    const notes = () =>
      scene('sa/prolog1', 'revision description cast(model: "cscase") { character } subtitles { speaker }');
    expect(await notes()).toEqual({
      revision: 1,
      description: 'At the <b>gate</b>',
      cast: [{ character: 'The Case' }],
      subtitles: [{ speaker: 'The Case' }, { speaker: null }],
    });
    await type('Home again.', '');
    await page.getByText('speaker: cleared, was "The Case"').waitFor();
    expect((await notes()).subtitles[0].speaker).toBeNull();
  });
});
