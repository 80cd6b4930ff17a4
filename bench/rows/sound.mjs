/* global AudioContext, OfflineAudioContext, MutationObserver, document, requestAnimationFrame, window */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { withServers } from '../client.mjs';
import { beepingOgg, SCENE, writeSoundGame } from '../game/sound.mjs';
import { CLI, median, pathOf, runNode } from '../measure.mjs';

const FRAME_MS = 1000 / 30;
const ROUNDS = 7;

/** Runs in the page: from the moment that the track has arrived until its waveform is drawn. */
function timeWaveform() {
  const { arrayBuffer } = Response.prototype;
  let arrived;
  Response.prototype.arrayBuffer = async function () {
    const bytes = await arrayBuffer.call(this);
    if (this.url.includes('/sounds/')) arrived = performance.now();
    return bytes;
  };
  window.waveformMs = new Promise((resolve) =>
    new MutationObserver(
      () => document.querySelector('.sound canvas') && resolve(performance.now() - arrived),
    ).observe(document, { childList: true, subtree: true }),
  );
}

async function timeDecoding() {
  const { name } = performance.getEntriesByType('resource').find(({ name }) => name.includes('/sounds/'));
  const bytes = await (await fetch(name)).arrayBuffer();
  const start = performance.now();
  await new OfflineAudioContext(2, 1, 32_000).decodeAudioData(bytes);
  return performance.now() - start;
}

/** Runs in the page: hears the next beep, and gives how far the picture's time is from that of the sound. */
async function gapAtNextBeep() {
  if (!window.ear) {
    const context = new AudioContext();
    window.ear = Object.assign(context.createAnalyser(), { fftSize: 8192 });
    context
      .createMediaElementSource(document.querySelector('audio'))
      .connect(window.ear)
      .connect(context.destination);
  }
  const heard = new Float32Array(window.ear.fftSize);
  for (;;) {
    // This follows the clock's own callback, which has moved the picture, within the same frame.
    await new Promise(requestAnimationFrame);
    window.ear.getFloatTimeDomainData(heard);
    const onset = heard.findIndex((sample) => Math.abs(sample) > 0.3);
    if (onset < 100) continue;
    const gap =
      document.querySelector('[aria-label=Time]').valueAsNumber -
      ((heard.length - onset) / window.ear.context.sampleRate) * 1000;
    return gap - Math.round(gap / 1000) * 1000;
  }
}

async function inBrowser(origin) {
  const browser = await chromium.launch({
    executablePath: process.env.CUTSCENES_BROWSER,
    args: ['--disable-3d-apis'],
  });
  try {
    const page = await browser.newPage();
    await page.addInitScript(timeWaveform);
    const [drawing, decoding, gaps] = [[], [], []];
    for (let round = 0; round < 5; round++) {
      await page.goto(`${origin}/edit/?scene=sa/${SCENE}`);
      drawing.push(await page.evaluate(() => window.waveformMs));
      await page.getByRole('img', { name: /waveform, with [1-9]/ }).waitFor();
      await page.locator('audio').waitFor({ state: 'attached' });
      decoding.push(await page.evaluate(timeDecoding));
    }
    await page.getByRole('button', { name: 'Play', exact: true }).click();
    for (const timeMs of [undefined, 120_300, 15_450, 171_200, 64_333, 90_250]) {
      if (timeMs) await page.getByRole('slider', { name: 'Time' }).fill(String(timeMs));
      await page.waitForFunction(
        () => document.querySelector('[aria-label=Time]').valueAsNumber % 1000 > 650,
      );
      gaps.push(await page.evaluate(gapAtNextBeep));
    }
    return [
      {
        work: 'The waveform of a three-minute track',
        against: "The browser's decoding",
        ms: [median(drawing), median(decoding)],
        most: 2,
      },
      {
        work: 'Picture from sound at worst, over five seeks',
        against: 'One frame',
        ms: [Math.max(...gaps.map(Math.abs)), FRAME_MS],
        most: 1,
      },
    ];
  } finally {
    await browser.close();
  }
}

export async function sound(workspace) {
  const ogg = await beepingOgg();
  const served = {};
  for (const [name, packBytes] of [
    ['track', 0],
    ['pack', 1_335_191_900],
  ]) {
    const [folder, catalog] = [join(workspace.folder, name), workspace.databasePath(name)];
    writeSoundGame(folder, ogg, packBytes);
    await runNode(CLI, 'import', folder, '--db', catalog);
    // A process this short peaks while V8 compiles in the background, which differs from run to run.
    const runs = [];
    for (let round = 0; round < ROUNDS; round++)
      runs.push(await runNode(pathOf('processes/serve-track.mjs'), catalog, `sa/${SCENE}`));
    served[name] = { ...runs[0], megabytes: median(runs.map(({ megabytes }) => megabytes)) };
  }
  const read = Number(served.pack.stdout);
  assert(read >= ogg.length, 'The reads were not counted.');
  return [
    {
      work: 'Read to serve a track in three ranges',
      against: 'The track',
      megabytes: [read / 1e6, ogg.length / 1e6],
      most: 1.1,
    },
    {
      work: "The server's peak memory, with ten times the stock pack",
      against: 'A pack of that track alone',
      megabytes: [served.pack.megabytes, served.track.megabytes],
      most: 1.1,
    },
    ...(process.env.CUTSCENES_BROWSER
      ? await withServers([workspace.databasePath('pack')], ({ origin }) => inBrowser(origin))
      : [{ work: 'Sound in a browser', skipped: 'CUTSCENES_BROWSER does not name a Chromium' }]),
  ];
}
