import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { buildGxt } from '../support/gxt-builder.js';
import { moddedGame } from '../support/modded-game.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow } from '../support/workbench.js';

const PORTUGUESE = buildGxt('SAN_ANDREAS', { MAIN: {}, INTRO1: { PRO_01: '~z~Em casa.' } });

test('a language that the game never loads is shipped as one that it does, and comes back as itself', async () => {
  const { add, say, run, query } = await moddedGame();
  await add({ 'portuguese.gxt': PORTUGUESE }, { into: 'pt' });
  await say('pt', 'PRO_01', 'Enfin.', 'language: "french"');
  const out = tempFolder();
  const ship = (...answers) =>
    run('export', 'pt', '--as', 'mod', '--out', out, '--force', ...answers.flatMap((own) => ['--ship', own]));
  const texts = () => Object.keys(filesBelow(join(out, 'modloader/pt/text')));

  for (const [answers, words] of [
    [[], '--ship portuguese=american'],
    [['portuguese=english'], 'never loads english.gxt'],
    [['portuguese=french'], 'only one can be shipped as french.gxt'],
    [['polish=american'], 'no polish.gxt'],
  ])
    expect(await ship(...answers)).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
  await ship('portuguese=portuguese');
  expect(texts()).toEqual(['french.gxt', 'portuguese.gxt']);
  await ship('Portuguese.gxt=American');
  expect(texts()).toEqual(['american.gxt', 'french.gxt']);
  expect(readFileSync(join(out, 'modloader/pt/text/american.gxt'))).toEqual(PORTUGUESE);
  expect(readFileSync(join(out, 'INSTALL.txt'), 'utf8')).toContain('The portuguese text is in american.gxt');

  expect(JSON.parse((await run('import', out, '--json')).stdout)).toMatchObject({
    collections: ['pt'],
    changed: 0,
  });
  await run('import', out, '--into', 'copy');
  expect((await query('{ gameText(collection: "copy", key: "PRO_01") { language text } }')).gameText).toEqual(
    [
      { language: 'american', text: 'Home again.' },
      { language: 'french', text: 'Enfin.' },
      { language: 'portuguese', text: 'Em casa.' },
    ],
  );
});
