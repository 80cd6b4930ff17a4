import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from '@jest/globals';
import { demoCatalog } from '../support/catalog-file.js';
import { cutscenes } from '../support/cli.js';
import { tempDb } from '../support/temp.js';
import { awkwardCatalog, MARKUP, MARKUP_MODEL } from './awkward-catalog.js';

let db: string;
beforeAll(async () => {
  db = await awkwardCatalog();
});

const uses = (...args: string[]) => cutscenes(['uses', ...args], { db });

test("lists the scenes of every collection, given a model's name or its file's, in any case", async () => {
  const { status, stdout } = await uses('CSGuide.DFF');
  expect(status).toBe(0);
  expect(stdout.match(/^\S+ +\S+/gm)?.map((row) => row.split(/ +/))).toEqual([
    ['ID', 'ANIMATIONS'],
    ['con/con', 'act'],
    ['sa/a#b', 'act'],
    ['sa/pro@09', 'act'],
  ]);
});

test("GTA IV's face clips are listed after the body's", async () => {
  const { stdout } = await cutscenes(['uses', 'cs_bruno', '--json'], { db: await demoCatalog() });
  const { animations } = JSON.parse(stdout).find(({ id }) => id === 'demo-iv/depot_1');
  expect(animations).toEqual(['CS_Bruno_0', 'cs_bruno_head_0']);
});

test('JSON gives texts as they are', async () => {
  expect(JSON.parse((await uses(MARKUP_MODEL, '--json')).stdout)).toEqual([
    { id: 'sa/pro@09', animations: ['act'], mission: MARKUP, description: MARKUP, inferred: false },
  ]);
});

test('CSV keeps bars and quotes in their cell, and a leading = from running as a formula', async () => {
  expect(parse((await uses('con', '--csv')).stdout, { bom: true })).toEqual([
    ['id', 'animations', 'mission', 'description'],
    ['sa/a#b', 'act', '', ''],
    ['sa/pro@09', 'act', `'${MARKUP}`, `'${MARKUP}`],
  ]);
});

test.each([
  ['csgiude', ' Near names: csguide.'],
  ['guid', ' Near names: csguide.'],
  ['%%%%%%', ''],
])('%s is no model, and gets the names that are near', async (name, hint) => {
  expect(await uses(name, '--json')).toMatchObject({
    status: 1,
    stdout: '[]\n',
    stderr: `No scene uses "${name}".${hint}\n`,
  });
});

test('an empty catalog says how to fill it', async () => {
  expect(await cutscenes(['uses', 'csplay'], { db: tempDb() })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cutscenes import'),
  });
});

test('JSON and CSV together are wrong usage', async () => {
  expect(await uses('con', '--json', '--csv')).toMatchObject({ status: 2, stdout: '' });
});
