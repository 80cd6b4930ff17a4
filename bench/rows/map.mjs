import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { dataOf, portOf, UNCACHED, withServers } from '../client.mjs';
import { times } from '../game/random.mjs';
import { CLI, median, pathOf, race, runNode, urlOf } from '../measure.mjs';

const [ROUNDS, SCENES, OBJECTS] = [3, 20, 1200];

const importInto = (workspace, name, ...paths) =>
  runNode(CLI, 'import', ...paths, '--db', workspace.databasePath(name));

/** The map comes with its IDE files and its archive, which count too. */
export async function mapImport(workspace) {
  const [game, map] = [await workspace.game('stock'), await workspace.game('map')];
  const sides = Object.entries({ mapped: [map, game], unmapped: [game] });
  const { mapped, unmapped } = await race(
    Object.fromEntries(
      sides.map(([name, paths]) => [
        name,
        () => (workspace.removeDatabase(name), importInto(workspace, name, ...paths)),
      ]),
    ),
    { warmUps: 0, rounds: ROUNDS },
  );
  const [larger, smaller] = sides.map(([name]) => statSync(workspace.databasePath(name)).size / 1e6);
  return [
    {
      work: 'What a map adds to the import',
      against: 'the import',
      ms: [mapped - unmapped, unmapped],
      most: 0.25,
    },
    { work: 'What it adds to the catalog', against: 'the limit', megabytes: [larger - smaller, 10], most: 1 },
  ];
}

/** A catalog of a map and of scenes along it, whose cameras each cross 1,600 units. */
async function catalogOf(workspace, name) {
  const folder = join(workspace.folder, 'sets');
  mkdirSync(folder, { recursive: true });
  const block = (...values) =>
    `${values.length},\r\n${values.map((value, at) => `${(10 * at) / (values.length - 1)}f,${Array(3).fill(value)},\r\n`).join('')};\r\n`;
  const camera = `${block(60, 60)}${block(0, 0)}${block(...times(5, (key) => `${400 * key - 800},0,2`))}${block('0,9,2', '0,9,2')};\r\n`;
  times(SCENES, (index) => {
    writeFileSync(
      join(folder, `set${index}.cut`),
      `info\r\noffset ${200 * index - 2000} ${(index % 5) * 700 - 1400} 10\r\nend\r\n`,
    );
    writeFileSync(join(folder, `set${index}.dat`), camera);
  });
  workspace.removeDatabase(name);
  await importInto(workspace, name, await workspace.game(name), folder);
  return workspace.databasePath(name);
}

export async function findSet(workspace) {
  const catalogs = [await catalogOf(workspace, 'largeMap'), await catalogOf(workspace, 'map')];
  const query = {
    query: '{ scene(id: "sa/set7") { ... on ClassicScene { scenery { placements { model { name } } } } } }',
  };
  return withServers(catalogs, async (...posts) => {
    const [large, stock] = posts.map((post) => () => post('/graphql', query, UNCACHED));
    const found = dataOf(await stock());
    assert(found.scene.scenery.placements.length > 200);
    assert.deepEqual(dataOf(await large()), found);
    const ms = Object.values(await race({ large, stock }, { warmUps: 20, rounds: 100 }));
    return [{ work: "Find a scene's set on ten times the map", against: 'stock size', ms, most: 1.3 }];
  });
}

async function inBrowser(origin, work) {
  const lib = { entry: pathOf('processes/frames.mjs'), formats: ['iife'], name: 'frames' };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
  const browser = await chromium.launch({ executablePath: process.env.CUTSCENES_BROWSER });
  try {
    const page = await browser.newPage();
    await page.goto(`${origin}/manual/player.html`);
    await page.evaluate(output[0].code);
    return await work(page);
  } finally {
    await browser.close();
  }
}

export async function drawSet(workspace) {
  const work = `A frame of a set of ${OBJECTS} objects`;
  if (!process.env.CUTSCENES_BROWSER) return [{ work, skipped: 'CUTSCENES_BROWSER names no Chromium' }];
  const args = ['--import', urlOf('processes/peak-memory.mjs'), CLI, 'serve', '--port', '0', '--db'];
  const server = spawn(process.execPath, [...args, await catalogOf(workspace, 'map')], {
    env: { ...process.env, CUTSCENES_TOKEN: undefined },
  });
  const [errors, exit] = [text(server.stderr), once(server, 'exit')];
  const urls = times(SCENES, (index) => `/stages/sets/sa/set${index}`);
  const [frames, held] = await inBrowser(`http://127.0.0.1:${await portOf(server)}`, async (page) => [
    await page.evaluate(([url, count]) => globalThis.measureFrames(url, count), [urls[7], OBJECTS]),
    await page.evaluate((all) => globalThis.openInTurn(all), urls),
  ]).finally(() => server.kill('SIGINT'));
  await exit;
  assert.equal(frames.objects, OBJECTS);
  assert(frames.triangles >= 120_000);
  const peak = Number((await errors).split('\n').at(-1)) / 1e6;
  return [
    { work, against: 'a mesh for each', ms: frames.sides.map((side) => median(side.times)), most: 0.5 },
    { work: 'Its draws', against: 'its textures', counts: [frames.sides[0].draws, frames.textures], most: 1 },
    {
      work: `Left on the GPU after ${SCENES} sets, plus 1`,
      against: 'after the first',
      counts: [held.at(-1) + 1, held[0] + 1],
      most: 1,
    },
    { work: "The server's peak memory", against: 'the limit', megabytes: [peak, 500], most: 1 },
  ];
}
