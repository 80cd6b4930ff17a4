import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { decode } from 'fast-png';
import { convertSound } from '../../src/kinds/sound-codecs.js';
import { describeBrowser, useBrowser } from './browser.js';
import { withPaths } from './made-up-games.js';
import { mappedGame } from './mapped-game.js';
import { heardByFfmpeg, packedAudio, toneWav, trackInPacks } from './sound.js';
import { writeFiles } from './temp.js';
import { filesBelow } from './workbench.js';

const INTRO1A = 703;
const DB = ['--db', 'proof.db'];

/** Waits until the picture has the house, or lacks it. Its walls alone are orange. */
async function expectHouse(page, isWanted) {
  let isShown;
  for (let attempt = 0; attempt < 40 && isShown !== isWanted; attempt++) {
    const { channels, data } = decode(await page.locator('.canvas canvas').screenshot());
    const orange = data.filter(
      (red, at) => at % channels === 0 && red > 1.5 * data[at + 1] && data[at + 1] > 1.5 * data[at + 2] + 4,
    );
    isShown = orange.length > (0.1 * data.length) / channels;
  }
  expect(isShown).toBe(isWanted);
}

/**
 * What every package must do. `run` and `serve` start its command in `folder`, with these arguments; `serve` gives
 * `{ url, stop }`.
 */
export function proveMainJob({ folder, run, serve }) {
  describeBrowser('the main job', () => {
    const open = useBrowser();

    test('it imports a game', async () => {
      const audio = packedAudio({ [INTRO1A]: await convertSound(toneWav(10), 'ogg') });
      const game = {
        ...mappedGame({ intro1a: { model: ['1, csone, csone'] } }),
        ...withPaths(audio, (path) => `audio/${path}`),
      };
      writeFiles(join(folder, 'game'), game);
      await run('import', 'game', ...DB);
      expect(await run('uses', 'house', ...DB)).toContain('sa/intro1a');
    });

    test('it plays a scene in its set, by the clock of its track', async () => {
      const { url, stop } = await serve('--port', '0', ...DB);
      const { page, faults } = await open(url, { viewport: { width: 800, height: 600 } });
      page.setDefaultTimeout(60_000);
      try {
        await page.goto(`${url}/scenes/sa/intro1a.html`);
        await expectHouse(page, true);
        await page.getByLabel('Show the set').uncheck();
        await expectHouse(page, false);

        // With the track held still, a clock of its own would run on, and could never go back.
        const track = page.locator('audio');
        await track.evaluate((audio) => (audio.playbackRate = 0));
        await page.getByRole('button', { name: 'Play', exact: true }).click();
        for (const ms of [6500, 1250]) {
          await track.evaluate((audio, seconds) => (audio.currentTime = seconds), ms / 1000);
          await page.waitForFunction(
            (time) => document.querySelector('[aria-label=Time]').value === time,
            `${ms}`,
          );
        }
        await track.evaluate((audio) => (audio.playbackRate = 1));
        await page.waitForFunction(() => document.querySelector('audio').currentTime > 1.5);
        expect([await track.evaluate(({ duration }) => Math.round(duration)), faults]).toEqual([10, []]);
      } finally {
        await page.close();
        await stop();
      }
    });

    test('it exports a mod with another model, and a track that it has converted', async () => {
      writeFiles(folder, { 'voice.mp3': await convertSound(toneWav(2, { channels: 2 }), 'mp3') });
      await run('replace', 'csone', 'cstwo', '--into', 'dub', ...DB);
      await run('sound', 'import', 'voice.mp3', '--scene', 'dub/intro1a', ...DB);
      await run('export', 'dub', '--as', 'mod', '--out', 'dub', ...DB);

      const mod = join(folder, 'dub/modloader/dub');
      expect(readFileSync(join(mod, 'anim/cuts.img'), 'latin1')).toContain('cstwo');
      expect(heardByFfmpeg(trackInPacks(filesBelow(join(mod, 'audio')), INTRO1A))).toMatchObject({
        seconds: expect.closeTo(2, 0),
        channels: [{ hertz: 440 }, { hertz: 880 }],
      });
    });
  });
}
