import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'vite';
import { openStore } from '../../dist/catalog/actions/open.js';
import { loadStage } from '../../dist/catalog/contents/look-ups/index.js';
import { openCatalog } from '../../dist/index.js';
import { packStage } from '../../dist/stage/transfer.js';
import { browserOnPath, launchBrowser } from '../../dist/studio/browser.js';
import { CLI, pathOf, race, run, runNode } from '../measure.mjs';

const SCENE = 'sa/dock1a';
const VIDEO = { width: 640, height: 360, frames: 300, bitrate: 1e6 };
const COPIES = 10;

/** The demo's scenes and models as a game with no map, each scene many times over. */
async function catalogOf(workspace) {
  const db = workspace.databasePath('film');
  const folder = pathOf('../seed/demo/demo-sa');
  const files = readdirSync(folder).filter((name) => /\.(cut|dat|ifp|dff|txd|gxt|ide)$/.test(name));
  await runNode(CLI, 'import', ...files.map((name) => join(folder, name)), '--into', 'sa', '--db', db);
  const catalog = await openCatalog(db);
  for (const name of files.filter((own) => own.endsWith('.cut')).map((own) => own.slice(0, -4)))
    for (let copy = 1; copy < COPIES; copy++)
      await catalog.query(
        `mutation { sceneCopy(id: "sa/${name}", collection: "sa", name: "${name.slice(0, 2)}${name.at(-1)}x${copy}") { changes } }`,
      );
  await catalog.close();
  return db;
}

async function bareVideo(db) {
  const lib = { entry: pathOf('processes/bare-video.mjs'), formats: ['iife'], name: 'bare' };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
  const store = await openStore(db);
  const stage = await store.read((reader) => loadStage(reader, SCENE)).finally(() => store.close());
  const base64 = Buffer.from(packStage(stage)).toString('base64');
  return async () => {
    const browser = await launchBrowser(process.env);
    const page = await browser.newPage();
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto('http://localhost');
    await page.addScriptTag({ content: output[0].code });
    assert.equal(await page.evaluate((args) => globalThis.encode(...args), [base64, VIDEO]), VIDEO.frames);
    await browser.close();
  };
}

/** The highest sum of the resident sizes of all that this process has started, the browser included. */
async function peakMegabytes(work) {
  let [peak, isDone] = [0, false];
  const done = work().finally(() => (isDone = true));
  while (!isDone) {
    const { stdout } = await run('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
    const rows = stdout
      .trim()
      .split('\n')
      .map((row) => row.trim().split(/\s+/).map(Number));
    const below = (parent) =>
      rows.reduce((sum, [pid, own, size]) => (own === parent ? sum + size + below(pid) : sum), 0);
    peak = Math.max(peak, below(process.pid) / 1000);
    await sleep(500);
  }
  await done;
  return peak;
}

export async function film(workspace) {
  if (!browserOnPath(process.env)) return [{ work: 'Pictures and video', skipped: 'no Chromium' }];
  const [db, out] = [await catalogOf(workspace), join(workspace.folder, 'film')];
  const command = (...args) => runNode(CLI, ...args, '--out', out, '--json', '--db', db);
  const video = (frames) =>
    command('render', SCENE, '--to', String(frames / 30), '--height', String(VIDEO.height)).finally(() =>
      rmSync(out, { recursive: true, force: true }),
    );

  const times = await race(
    { ours: () => video(VIDEO.frames), bare: await bareVideo(db) },
    { warmUps: 0, rounds: 1 },
  );
  const work = 'Its peak memory, with the browser';
  const memory =
    process.platform === 'win32'
      ? { work, skipped: 'no ps' }
      : {
          work,
          against: 'a fifth of the length',
          megabytes: [
            await peakMegabytes(() => video(VIDEO.frames)),
            await peakMegabytes(() => video(VIDEO.frames / 5)),
          ],
          most: 1.1,
        };

  const first = await command('site', '--pictures');
  const edit = '{ shotViewSet: { shot: 0, start: { fov: 33 } } }';
  await runNode(
    CLI,
    'query',
    `mutation { sceneEdit(id: "${SCENE}", edits: [${edit}]) { changes } }`,
    '--db',
    db,
  );
  const second = await command('site', '--pictures');
  const [all, again] = [first, second].map(({ stdout }) => JSON.parse(stdout).drawn);
  assert(again > 0);
  return [
    {
      work: 'render --video, 10 s at 360p',
      against: 'drawing and encoding in a bare page',
      ms: [times.ours, times.bare],
      most: 1.5,
    },
    memory,
    {
      work: `site --pictures after one edit (${again} drawn)`,
      against: `the first (${all})`,
      ms: [second.ms, first.ms],
      most: 0.1,
    },
  ];
}
