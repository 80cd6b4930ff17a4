import { expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { axeFindings, describeBrowser } from '../support/browser.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { useEditor } from '../support/editor.js';
import { buildImgV1 } from '../support/img-builder.js';
import { cameraDat, entriesOf } from '../support/made-up-games.js';
import { speakingGame } from '../support/scripted-game.js';
import { toneWav } from '../support/sound.js';

/** A buzz with a voice's harmonics, from 2.5 to 3.5 s. */
const VOICE = toneWav(10, { wave: (time) => (time > 2.5 && time < 3.5 ? ((time * 140) % 1) - 0.5 : 0) });

const withMod = (files) => async (bench) => {
  await bench.add(files);
  await bench.mutate('collectionCreate(name: "timed", game: "gta3")');
};
const timeOf = async (page) => Number(await page.getByRole('slider', { name: 'Time' }).inputValue());
const audioOf = (page, field) => page.locator('audio').evaluate((audio, name) => audio[name], field);

const waveform = (page) => page.getByRole('img', { name: /waveform, with [1-9]/ });

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([own, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], own));
      return transfer;
    },
    [name, Buffer.from(bytes).toString('base64')],
  );
  await page.locator('.timeline').dispatchEvent('drop', { dataTransfer });
}

describeBrowser('sound in the browser', () => {
  const edit = useEditor({ webGl: false });

  test('a dropped track gets a waveform, a line snaps to its speech and is played, and the site plays it too', async () => {
    const { page, server, faults, line, drag, pxOf, button, query, revision } = await edit(
      '?scene=timed/d4_gta',
      {
        prepare: withMod(speakingGame('gta3')),
      },
    );
    await page.getByText('No sound: The catalog does not know').waitFor();
    await drop(page, 'notes.wav', 'Some words');
    await page.getByText('notes.wav: It is not a WAV, MP3 or Ogg Vorbis file.').waitFor();
    await drop(page, 'csmara.dff', 'A model');
    await page.getByText('csmara.dff: A scene takes only a sound or a .glb.').waitFor();
    await drop(page, 'voice.wav', VOICE);
    await waveform(page).waitFor();
    await button('Undo').click();
    await waveform(page).waitFor({ state: 'detached' });
    await button('Redo').click();
    await waveform(page).waitFor();

    await drag(line('TWO').locator('[data-edge=start]'), await pxOf(-1445));
    await revision(1);
    const startMs = Number(await page.getByLabel('Start (ms)').inputValue());
    expect([startMs % 10, Math.abs(startMs - 2500) < 50]).toEqual([0, true]);

    // Only in plain samples does a browser seek exactly.
    expect(await audioOf(page, 'src')).toMatch(/^blob:/);
    await line('ONE').click();
    await page.keyboard.press('r');
    await page.waitForFunction(
      (endMs) => document.querySelector('[aria-label=Time]').value === String(endMs),
      startMs,
    );
    await button('Play').waitFor();
    expect([await audioOf(page, 'paused'), (await audioOf(page, 'currentTime')) > 2.4]).toEqual([true, true]);

    expect([await button('Add a line').count(), await button('Delete this line').count()]).toEqual([0, 0]);
    await drag(line('ONE'), await pxOf(6000));
    await revision(2);
    expect((await query('{ scene(id: "timed/d4_gta") { subtitles { startMs } } }')).scene.subtitles).toEqual([
      { startMs: startMs - 1 },
      { startMs },
    ]);

    await page.keyboard.press('m');
    await button('Unmute').waitFor();
    expect(await axeFindings(page)).toEqual([]);
    await page.goto(`${server.url}/edit/back?page=scene&subject=timed/d4_gta`);
    await button('Unmute').click();
    await button('Play').click();
    await page.waitForFunction(() => document.querySelector('audio')?.currentTime > 0.3);
    await button('Pause').click();
    expect([await audioOf(page, 'volume'), await audioOf(page, 'paused'), (await timeOf(page)) > 0]).toEqual([
      1,
      true,
      true,
    ]);
    expect(faults).toEqual([]);
  });

  describeCorpus('a real scene of III', () => {
    test('has a line retimed against its track, and ships a script that differs in those bytes alone', async () => {
      const script = corpusFile('scm/gta3/main.scm');
      const [, { key, startMs, timeAt }] = JSON.parse(corpusFile('scm/subtitles.expected.json').toString())
        .scripts['gta3/main.scm'].scenes.a1_ss0;
      const { img, dir } = buildImgV1(
        entriesOf({
          'a1_ss0.dat': cameraDat([
            [0, 0],
            [44, 30],
          ]),
        }),
      );
      const game = {
        'gta3.exe': '',
        'anim/cuts.img': img,
        'anim/cuts.dir': dir,
        'data/main.scm': script,
        'text/american.gxt': corpusFile('gxt/gta3/american.gxt'),
        'audio/a1_sso.wav': corpusFile('sound/gta3/audio/a1_sso.wav'),
      };
      const { page, line, button, downloaded, revision } = await edit('?scene=timed/a1_ss0', {
        prepare: withMod(game),
      });
      await waveform(page).waitFor();
      await page.waitForFunction(() => document.querySelector('audio')?.duration);
      expect(await audioOf(page, 'duration')).toBeCloseTo(43.423, 2);
      await line(key).click();
      await page.keyboard.press('r');
      await page.waitForFunction(
        (from) => document.querySelector('audio').currentTime * 1000 > from + 200,
        startMs,
      );
      await page.keyboard.press('Space');
      await page.getByRole('slider', { name: 'Time' }).fill(String(startMs + 300));
      await page.keyboard.press('[');
      await revision(1);

      await page.getByRole('link', { name: /Get the mod/ }).click();
      await button('Download the mod').click();
      const zip = unzipSync(await downloaded(() => button('Download').click()));
      const expected = Buffer.from(script);
      expected.writeInt16LE(startMs + 300, timeAt);
      expect(expected.equals(zip['modloader/timed/data/main.scm'])).toBe(true);
    });
  });
});

describeBrowser('the picture of a playing scene', () => {
  const edit = useEditor();

  test('is drawn in every frame, so that it does not trail the sound', async () => {
    const { page, button } = await edit('?scene=timed/d4_gta', { prepare: withMod(speakingGame('gta3')) });
    await page.locator('.canvas canvas').waitFor();
    await button('Play').click();
    const drawn = await page.evaluate(async () => {
      const { clear } = WebGL2RenderingContext.prototype;
      const frames = [];
      WebGL2RenderingContext.prototype.clear = function (mask) {
        frames[frames.length - 1] = true;
        clear.call(this, mask);
      };
      while (frames.push(false) < 8) await new Promise(requestAnimationFrame);
      return frames.slice(2, -1);
    });
    expect(drawn).toEqual([true, true, true, true, true]);
  });
});
