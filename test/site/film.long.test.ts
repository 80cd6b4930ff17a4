import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from '@jest/globals';
import { openStore } from '../../src/catalog/actions/open.js';
import { Studio } from '../../src/studio/studio.js';
import { axeFindings, describeBrowser, useBrowser } from '../support/browser.js';
import { cutscenes, start, startServer } from '../support/cli.js';
import { describeIf, programNamed } from '../support/needs.js';
import { expectNear } from '../support/near.js';
import { GREEN, RED, spotsOf } from '../support/picture.js';
import { stagedScene } from '../support/staged-scene.js';
import { tempDb, tempFolder } from '../support/temp.js';
import { until } from '../support/until.js';
import { filesBelow } from '../support/workbench.js';

const ffmpeg = (...args) => execFileSync('ffmpeg', ['-v', 'error', ...args], { maxBuffer: 2 ** 26 });
const frameOf = (file, seconds = 0) =>
  ffmpeg(
    '-i',
    file,
    ...(seconds ? ['-ss', String(seconds)] : []),
    ...'-frames:v 1 -c:v png -f image2 -'.split(' '),
  );
/** The box is a metre to one side of a lens that is 60° wide and five metres away. */
const BOX_X = 1 / 5 / Math.tan(Math.PI / 6);

function probe(file) {
  const args = '-v error -count_frames -show_streams -show_format -of json'.split(' ');
  const { streams, format } = JSON.parse(execFileSync('ffprobe', [...args, file]));
  const [{ width, height, nb_read_frames: frames }, sound] = streams;
  return {
    width,
    height,
    frames: Number(frames),
    seconds: Number(format.duration),
    sound: sound?.codec_name,
  };
}

function toneIn(file) {
  const bytes = ffmpeg('-i', file, ...'-ac 1 -ar 8000 -f u8 -'.split(' '));
  const isLoud = (sample) => Math.abs(sample - 128) > 30;
  return [bytes.findIndex(isLoud) / 8000, bytes.findLastIndex(isLoud) / 8000];
}

/** How many pixels of the lowest fifth are white. */
function lettersIn(file) {
  const filter = 'crop=iw:ih/5:0:ih*4/5';
  return ffmpeg('-i', file, '-vf', filter, ...'-frames:v 1 -pix_fmt gray -f rawvideo -'.split(' ')).filter(
    (level) => level > 225,
  ).length;
}

describeIf(programNamed('ffprobe'))('with ffmpeg to read them', () =>
  describeBrowser('pictures and videos', () => {
    const open = useBrowser();
    const db = tempDb();
    const run = (...args) => cutscenes(args, { db, env: process.env });
    async function succeed(...args) {
      const { status, stdout, stderr } = await run(...args, '--json');
      expect({ status, stderr }).toMatchObject({ status: 0 });
      return JSON.parse(stdout);
    }
    const mutate = async (call) => {
      const { stdout } = await run('query', `mutation { ${call} { userErrors { message } } }`);
      expect(stdout).toMatch(/"userErrors": ?\[\]/);
    };

    beforeAll(async () => {
      const [game, tone] = [tempFolder(stagedScene()), join(tempFolder(), 'tone.wav')];
      await succeed('import', game);
      // A tone from 2.5 to 3 seconds, in a track that ends before its scene.
      ffmpeg('-f', 'lavfi', '-i', 'aevalsrc=0.8*sin(2*PI*440*t)*between(t\\,2.5\\,3):s=32000:d=3.2', tone);
      await succeed('sound', 'import', tone, '--scene', 'sa/pair');
      await mutate('sceneCopy(id: "sa/pair", collection: "fix")');
    });

    test('render draws each shot, draws again only what changed, and replaces no file of yours', async () => {
      const out = tempFolder();
      const render = ['render', 'sa/pair', 'fix/pair', '--out', out, '--height', '360'];
      const { files } = await succeed(...render);
      expect(files).toEqual(
        ['sa', 'fix'].flatMap((own) => [1, 2].map((shot) => join(out, `${own}.pair-shot-${shot}.png`))),
      );
      expectNear(
        files.slice(0, 2).map((file) => spotsOf(readFileSync(file))[RED][0]),
        [BOX_X, -BOX_X],
        0.02,
      );
      expect([lettersIn(files[0]) > 100, lettersIn(files[1])]).toEqual([true, 0]);

      await mutate(
        'sceneEdit(id: "fix/pair", edits: [{ shotViewSet: { shot: 1, start: { fov: 40 }, end: { fov: 40 } } }])',
      );
      expect(await succeed(...render)).toMatchObject({ drawn: 1, kept: 3 });
      const withNoBrowser = await cutscenes(render, { db, env: { CUTSCENES_BROWSER: join(out, 'none') } });
      expect(withNoBrowser.stderr).toContain('Drew 0 pictures, and kept 4');

      await mutate('sceneEdit(id: "fix/pair", edits: [{ shotJoin: { shot: 1 } }])');
      await succeed(...render);
      expect(files.map(existsSync)).toEqual([true, true, true, false]);

      writeFileSync(files[0], 'painted over');
      expect(await run(...render)).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') });
      expect(readFileSync(files[0], 'utf8')).toBe('painted over');
    });

    test.each([
      [['--at', '9'], 'ends at 4 s'],
      [['--from', '3', '--to', '0:02'], 'must end after it starts'],
      [['--language', 'klingon'], 'It has american.'],
      [[], 'Chrome, Edge or Chromium'],
    ])('render %j says what is wrong, and writes nothing', async (args, words) => {
      const out = join(tempFolder(), 'out');
      const env = { CUTSCENES_BROWSER: join(out, 'none') };
      const { status, stderr } = await cutscenes(['render', 'sa/pair', '--out', out, ...args], { db, env });
      expect([status, stderr, existsSync(out)]).toEqual([1, expect.stringContaining(words), false]);
    });

    test('a stretch of video has every frame, its cut and its sound where the scene has them', async () => {
      const args = ['--out', tempFolder(), '--from', '1', '--height', '180', '--no-subtitles'];
      const [file] = (await succeed('render', 'sa/pair', ...args)).files;
      expect(probe(file)).toEqual({
        width: 320,
        height: 180,
        frames: 90,
        seconds: expect.closeTo(3, 1),
        sound: 'opus',
      });
      expectNear(
        [0.95, 1.02].map((seconds) => spotsOf(frameOf(file, seconds))[RED][0]),
        [BOX_X, -BOX_X],
        0.03,
      );
      expectNear(toneIn(file), [1.5, 2], 0.03);
      expect(lettersIn(file)).toBe(0);
    });

    test('a picture of a scene that was edited while it waited is not taken for the earlier one', async () => {
      await mutate('sceneCopy(id: "sa/pair", collection: "late")');
      const [store, out] = [await openStore(db), tempFolder()];
      const draw = (meanwhile?) =>
        Studio.use(store, { out }, async (studio) => {
          const { screen } = await studio.scene('late/pair');
          await meanwhile?.();
          await studio.draw('a.png', { type: 'image/png', timeMs: 0, height: 180, screens: [screen] });
        });
      try {
        await draw(() =>
          mutate('sceneEdit(id: "late/pair", edits: [{ shotViewSet: { shot: 0, start: { fov: 30 } } }])'),
        );
        await succeed('undo');
        await draw();
        expect(spotsOf(readFileSync(join(out, 'a.png')))[RED][0]).toBeCloseTo(BOX_X, 1);
      } finally {
        await store.close();
      }
    });

    test('Ctrl+C leaves no part of a video', async () => {
      const out = tempFolder();
      const { finished, interrupt } = start(['render', 'sa/pair', '--video', '--out', out], {
        db,
        env: process.env,
      });
      await until(() => readdirSync(out).length > 0);
      interrupt();
      const { status, stderr } = await finished;
      expect([status, stderr, readdirSync(out)]).toEqual([
        130,
        expect.stringContaining('again to go on'),
        [],
      ]);
    });

    test('the player saves its picture, and a video of two versions side by side', async () => {
      const server = await startServer({ db });
      const { page, faults } = await open(server.url, { viewport: { width: 800, height: 650 } });
      const saved = async (label) => {
        const [download] = await Promise.all([
          page.waitForEvent('download', { timeout: 100_000 }),
          page.getByRole('button', { name: label }).click(),
        ]);
        return [download.suggestedFilename(), await download.path()];
      };
      const openDialog = async (screens) => {
        await page
          .locator('canvas')
          .nth(screens - 1)
          .waitFor();
        await until(async () => (await page.getByText('Loading…').count()) === 0);
        await page.getByRole('button', { name: 'Save a picture or a video' }).click();
      };
      try {
        await page.goto(`${server.url}/scenes/sa/pair.html#t=2.5`);
        await openDialog(1);
        expect(await axeFindings(page)).toEqual([]);
        await page.getByLabel('Size').selectOption('360p');
        const [name, picture] = await saved('Save this picture');
        expect([name, probe(picture).height]).toEqual(['pair-at-2.5.png', 360]);
        expect(spotsOf(readFileSync(picture))[RED][0]).toBeCloseTo(-BOX_X, 1);

        await page.getByLabel('Play beside').selectOption({ label: 'fix/pair' });
        await openDialog(2);
        await page.getByLabel('From second').fill('2.4');
        await page.getByLabel('to second').fill('2.8');
        const [videoName, video] = await saved('Save video');
        expect(videoName).toBe('sa.pair-beside-fix.pair-2.4-to-2.8.webm');
        expect(probe(video)).toMatchObject({ width: 1280, height: 360, frames: 12, sound: 'opus' });
        expect(toneIn(video)[0]).toBeCloseTo(0.1, 1);
        expect([await page.getByRole('slider', { name: 'Time' }).inputValue(), faults]).toEqual(['2500', []]);
      } finally {
        await page.close();
        await server.stop();
      }
    });

    test('a site with pictures and videos works from disk, and holds no file of the game', async () => {
      await mutate('modelDescribe(collection: "sa", model: "csman", character: "The Man")');
      const out = tempFolder();
      const flags = [
        '--pictures',
        '--video',
        '--height',
        '180',
        '--title',
        'Pier <9>',
        '--url',
        'https://example.org/a',
      ];
      expect(await succeed('site', '--out', out, ...flags)).toMatchObject({ drawn: 5, notes: [] });
      expect(
        Object.keys(filesBelow(out))
          .filter((path) => /^(stills|portraits|videos|stages|files)\//.test(path))
          .sort(),
      ).toEqual([
        'portraits/sa/csbox.jpg',
        'portraits/sa/csman.jpg',
        'stills/sa/pair/1.jpg',
        'stills/sa/pair/2.jpg',
        'videos/sa/pair.webm',
      ]);
      expectNear(spotsOf(frameOf(join(out, 'portraits/sa/csbox.jpg')))[RED], [0, 0], 0.1);
      expect(spotsOf(frameOf(join(out, 'portraits/sa/csman.jpg')))[GREEN][0]).toBeCloseTo(0, 0);

      const root = pathToFileURL(out).href;
      const { page, faults } = await open(root);
      for (const path of [
        'index',
        'models',
        'models/csbox',
        'characters',
        'characters/sa/the~20man',
        'scenes/sa/pair',
      ]) {
        await page.goto(`${root}/${path}.html`);
        const picture = page.locator('main img').first();
        await picture.scrollIntoViewIfNeeded();
        expect([
          path,
          await picture.evaluate((image) => image.decode().then(() => image.naturalHeight)),
        ]).toEqual([path, 360]);
      }
      expect([
        await page.title(),
        await page.locator('[property="og:image"]').getAttribute('content'),
      ]).toEqual(['pair · Pier <9>', 'https://example.org/a/stills/sa/pair/1.jpg']);
      const video = page.locator('.player video');
      await until(() => video.evaluate(({ textTracks }) => textTracks[0].cues?.[0]?.text === 'Hello there.'));
      await page.locator('#shot-2 a').click();
      expect(await video.evaluate(({ currentTime }) => currentTime)).toBeCloseTo(2, 1);
      await page.getByRole('button', { name: 'Play', exact: true }).click();
      await until(() => video.evaluate(({ currentTime }) => currentTime > 3.5));
      expect([await axeFindings(page), faults]).toEqual([[], []]);

      await mutate('sceneEdit(id: "sa/pair", edits: [{ subtitleUpdate: { ofKey: "HI", durationMs: 900 } }])');
      expect(await succeed('site', '--out', out, ...flags)).toMatchObject({ drawn: 0, kept: 5 });

      // No page may come before its pictures.
      const published = filesBelow(out);
      await mutate('sceneEdit(id: "sa/pair", edits: [{ shotSplit: { atMs: 1000 } }])');
      const env = { CUTSCENES_BROWSER: join(out, 'none') };
      expect(await cutscenes(['site', '--out', out, ...flags], { db, env })).toMatchObject({ status: 1 });
      const pagesOf = (files) => Object.entries(files).filter(([path]) => path !== '.cutscenes-site');
      expect(pagesOf(filesBelow(out))).toEqual(pagesOf(published));

      const { stderr } = await run('site', '--out', out);
      expect([stderr, readdirSync(out).filter((name) => /videos|drawn/.test(name))]).toEqual([
        expect.stringMatching(/--pictures.*--video/s),
        [],
      ]);
      expect(readFileSync(join(out, 'scenes/sa/pair.html'), 'utf8')).toContain('published without videos');
    });
  }),
);
