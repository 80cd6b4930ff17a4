import assert from 'node:assert/strict';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { WAD_COUNT } from '../game/wads.mjs';
import { median, pathOf, runNode } from '../measure.mjs';

const ROUNDS = 3;
const SCENES_AND_TEXT = ['sa/anim', 'sa/text', 'iv/pc/anim/cuts.img', 'iv/common/text'];

const medianMs = (runs) => median(runs.map(({ ms }) => ms));
const peakMegabytes = (runs) => Math.max(...runs.map(({ megabytes }) => megabytes));

async function firstImport(workspace, name, parts) {
  workspace.removeDatabase(name);
  const figures = await workspace.import(name, parts);
  assert(figures.changed > 0);
  return figures;
}

async function importAgain(workspace, name) {
  const figures = await workspace.import(name);
  assert.equal(figures.changed, 0);
  return figures;
}

async function scriptRow(workspace, wholeMs) {
  const work = 'What a stock main.scm adds to it';
  const script = join(process.env.CUTSCENES_CORPUS ?? '', 'scm', 'sa-v1', 'main.scm');
  if (!existsSync(script)) return { work, skipped: 'CUTSCENES_CORPUS has no scm/sa-v1/main.scm' };
  const args = [pathOf('processes/add-script.mjs'), workspace.databasePath('script'), script];
  const runs = [];
  for (let round = 0; round < ROUNDS; round++) {
    runs.push(JSON.parse((await runNode(...args)).stdout));
    workspace.removeDatabase('script');
  }
  return { work, against: 'the import', ms: [medianMs(runs), wholeMs], most: 0.1 };
}

export async function stockImport(workspace) {
  const game = await workspace.game('stock');
  const [bare, scenes, whole, again] = [[], [], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await runNode(pathOf('processes/bare-import.mjs'), game, workspace.databasePath('bare')));
    workspace.removeDatabase('bare');
    scenes.push(await firstImport(workspace, 'stock', SCENES_AND_TEXT));
    whole.push(await firstImport(workspace, 'stock'));
    again.push(await importAgain(workspace, 'stock'));
  }
  return [
    { work: 'Import scenes and text', against: 'bare driver', ms: [scenes, bare].map(medianMs), most: 1.9 },
    {
      work: 'Peak memory, with models too',
      against: 'the limit',
      megabytes: [peakMegabytes(whole), 400],
      most: 1,
    },
    {
      work: 'That import again, unchanged',
      against: 'first import',
      ms: [again, whole].map(medianMs),
      most: 0.08,
    },
    await scriptRow(workspace, medianMs(whole)),
  ];
}

export async function largeImport(workspace) {
  const [small, large] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    small.push(await firstImport(workspace, 'small'));
    large.push(await firstImport(workspace, 'large'));
  }
  const against = 'stock size';
  return [
    { work: 'Import ten times the scenes', against, ms: [large, small].map(medianMs), most: 12 },
    { work: 'Its peak memory', against, megabytes: [large, small].map(peakMegabytes), most: 1.5 },
  ];
}

export async function wadImport(workspace) {
  const archive = join(await workspace.game('wads'), 'pc', 'anim', 'cuts.img');
  const [bare, first, again] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await runNode(pathOf('processes/bare-inflate.mjs'), archive));
    first.push(await firstImport(workspace, 'wads'));
    assert(first.at(-1).changed >= WAD_COUNT);
    again.push(await importAgain(workspace, 'wads'));
  }
  const megabytes = [workspace.databasePath('wads'), archive].map((path) => statSync(path).size / 1e6);
  const against = 'reading and inflating';
  return [
    { work: `Import ${WAD_COUNT} .wad files`, against, ms: [first, bare].map(medianMs), most: 2.2 },
    { work: 'Its peak memory', against: 'the limit', megabytes: [peakMegabytes(first), 500], most: 1 },
    { work: 'Its catalog', against: 'the files', megabytes, most: 0.05 },
    {
      work: 'Import them again, unchanged',
      against: 'first import',
      ms: [again, first].map(medianMs),
      most: 0.08,
    },
  ];
}
