import assert from 'node:assert/strict';
import { median, pathOf, runNode } from '../measure.mjs';

const ROUNDS = 5;

const medianMs = (runs) => median(runs.map(({ ms }) => ms));
const peakMegabytes = (runs) => Math.max(...runs.map(({ megabytes }) => megabytes));

async function firstImport(workspace, name) {
  workspace.removeDatabase(name);
  const figures = await workspace.import(name);
  assert(figures.changed > 0);
  return figures;
}

export async function stockImport(workspace) {
  const game = await workspace.game('stock');
  const [bare, first, again] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await runNode(pathOf('processes/bare-import.mjs'), game, workspace.databasePath('bare')));
    workspace.removeDatabase('bare');
    first.push(await firstImport(workspace, 'stock'));
    again.push(await workspace.import('stock'));
    assert.equal(again.at(-1).changed, 0);
  }
  return [
    { work: 'Import the stock game', against: 'bare driver', ms: [first, bare].map(medianMs), most: 3 },
    { work: 'Its peak memory', against: 'the limit', megabytes: [peakMegabytes(first), 400], most: 1 },
    {
      work: 'Import it again, unchanged',
      against: 'first import',
      ms: [again, first].map(medianMs),
      most: 0.4,
    },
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
