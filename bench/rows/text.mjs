import assert from 'node:assert/strict';
import { copyFileSync, statSync, writeFileSync } from 'node:fs';
import { openCatalog } from '../../dist/index.js';
import { CLI, race, runNode } from '../measure.mjs';

const SET = `mutation ($key: String!, $text: String!) {
  textSet(input: { collection: "words", game: "sa", key: $key, text: $text }) { userErrors { message } } }`;

const wordsFor = (number) => `Line number ${number}, of about the length that a spoken one has.`;

async function growth(file, keys) {
  const before = statSync(file).size;
  const catalog = await openCatalog(file);
  for (const [number, key] of keys.entries())
    assert.deepEqual((await catalog.query(SET, { key, text: wordsFor(number) })).textSet.userErrors, []);
  await catalog.close();
  return (statSync(file).size - before) / 1e6;
}

export async function text(workspace) {
  const file = workspace.databasePath('text');
  copyFileSync(await workspace.catalog('stock'), file);
  const catalog = await openCatalog(file);
  const [sheet] = await catalog.exportLines('iv', { languages: ['american'] });
  const [spoken] = await catalog.exportLines('sa', { languages: ['american'] });
  await catalog.close();
  const rowsOf = ({ text }) =>
    text
      .trim()
      .split('\r\n')
      .slice(1)
      .map((row) => row.split(',').slice(0, 4));

  // Each run has new words and a new mod, so that none is spared any work.
  let round = 0;
  const importer = (length) => async () => {
    const path = `${file}.${++round}.csv`;
    const rows = rowsOf(sheet)
      .slice(0, length)
      .map((row, at) => [...row, `"${wordsFor(round * 10_000 + at)}"`].join());
    writeFileSync(path, ['scene,key,start_ms,duration_ms,american', ...rows].join('\r\n'));
    const { stdout } = await runNode(
      CLI,
      'lines',
      'import',
      path,
      '--into',
      `mod${round}`,
      '--game',
      'iv',
      '--json',
      '--db',
      file,
    );
    assert.equal(JSON.parse(stdout).changed[0].changes.length, length);
  };
  const { long, short } = await race(
    { long: importer(3000), short: importer(30) },
    { warmUps: 1, rounds: 5 },
  );
  const megabytes = await growth(
    file,
    rowsOf(spoken)
      .slice(0, 1000)
      .map(([, key]) => key),
  );
  workspace.removeDatabase('text');
  return [
    { work: 'Import a sheet of 3,000 lines', against: 'one of 30', ms: [long, short], most: 3 },
    { work: 'Growth by 1,000 calls of textSet', against: 'the limit', megabytes: [megabytes, 5], most: 1 },
  ];
}
