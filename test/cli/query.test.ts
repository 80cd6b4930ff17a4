import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cutscenes } from '../support/cli.js';
import { tempDb, tempFolder } from '../support/temp.js';

const db = tempDb();
const QUERY = 'query ($id: ID!) { scene(id: $id) { name } }';
const ANSWER = { data: { scene: { name: 'prolog1' } } };

test('it takes a document as an argument or on standard input', async () => {
  const variables = ['--variables', '{"id":"sa/prolog1"}'];
  expect(JSON.parse((await cutscenes(['query', QUERY, ...variables], { db })).stdout)).toEqual(ANSWER);
  expect(JSON.parse((await cutscenes(['query', ...variables], { db, input: QUERY })).stdout)).toEqual(ANSWER);
});

test('it reads files as PowerShell and Notepad save them', async () => {
  const cwd = tempFolder({
    'q.graphql': Buffer.from(`\ufeff${QUERY}`, 'utf16le'),
    'v.json': '\ufeff{"id":"sa/prolog1"}',
  });
  const { stdout } = await cutscenes(['query', '--file', 'q.graphql', '--variables', '@v.json'], { db, cwd });
  expect(JSON.parse(stdout)).toEqual(ANSWER);
});

test('the catalog is the one in CUTSCENES_DB, or else in the working folder', async () => {
  const cwd = tempFolder();
  await cutscenes(['query', 'mutation { __typename }'], { cwd, env: { CUTSCENES_DB: 'named.db' } });
  expect(['named.db', 'cutscenes.db'].map((name) => existsSync(join(cwd, name)))).toEqual([true, false]);
  await cutscenes(['query', 'mutation { __typename }'], { cwd });
  expect(existsSync(join(cwd, 'cutscenes.db'))).toBe(true);
});

test.each([
  ['an invalid query', ['{ nothing }'], 1, 'Cannot query field'],
  ['a refused mutation', ['mutation { sceneDelete(id: "sa/none") { userErrors { code } } }'], 1, 'NOT_FOUND'],
  ['a missing file', ['--file', 'none.graphql'], 1, 'none.graphql'],
  ['variables that are not JSON', [QUERY, '--variables', '{id:1}'], 2, 'JSON object'],
  ['no document', [], 2, 'give a document'],
])('%s sets the exit status, with no stack trace', async (_, args, expected, words) => {
  const { status, stdout, stderr } = await cutscenes(['query', ...args], { db });
  expect([status, stdout + stderr]).toEqual([expected, expect.stringContaining(words)]);
  expect(stdout + stderr).not.toMatch(/\bat .*:\d+:\d+/);
});
