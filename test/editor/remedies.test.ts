import { join } from 'node:path';
import { buildSchema } from 'graphql';
import { expect, test } from '@jest/globals';
import { forBrowser } from '../../web/editor/remedies.js';
import { projectFile } from '../support/doc-examples.js';
import { moddedGame } from '../support/modded-game.js';
import { sourceFiles } from '../support/source-files.js';
import { tempFolder } from '../support/temp.js';

/** Only commands show their messages, or the editor has words of its own for them. */
const FOR_COMMANDS =
  /^src\/(cli|studio|site\/static|catalog\/db)\/|^src\/server\/(access|audience|server)\.ts/;

test('no message that can reach a browser names a flag or a mutation', () => {
  const schema = buildSchema(projectFile('schema.graphql'));
  const names = ['Mutation', 'SceneEdit']
    .flatMap((type) => Object.keys(schema.getType(type).getFields()))
    .filter((name) => /[A-Z]/.test(name));
  // Each follows a word of a sentence. A message that starts with a flag answers someone who typed it.
  const forPrograms = new RegExp(`[\\w.,:;] \\(?(--[a-z]|(${names.join('|')})\\b[ .,:'\`])`);
  const isProse = (line) => /['"`]/.test(line) && !/^\s*(\/\/|\/?\*)|['`]--[a-z]|cutscenes [a-z]/.test(line);
  const found = [...sourceFiles('src'), ...sourceFiles('web/editor')]
    .filter(({ path }) => !FOR_COMMANDS.test(path))
    .flatMap(({ path, text }) =>
      text
        .split('\n')
        .filter(isProse)
        .flatMap((line) => line.match(/(['"`]).*\1/) ?? [])
        .filter((quoted) => forPrograms.test(quoted))
        .map((quoted) => `${path}: ${quoted}`),
    );
  expect(found).toEqual([]);
  expect(["'Add --force.'", "'Make it with sceneCreate.'"].filter((text) => !forPrograms.test(text))).toEqual(
    [],
  );
});

test('one fault is followed by a flag in a command, by a control in the editor, and by neither in the API', async () => {
  const { addEach, run } = await moddedGame();
  const files = { 'list.csv': Buffer.from('name,description\na,\xe9', 'latin1') };
  const [fault] = (await addEach(files)).diagnostics;
  expect(fault.message).toMatch(/not UTF-8.*in a spreadsheet\)\.$/);
  expect(forBrowser(fault)).toBe(`${fault.message} Or add it again, and choose its encoding.`);
  expect((await run('import', join(tempFolder(files), 'list.csv'))).stderr).toContain(
    `${fault.message} Or name its code page with --encoding`,
  );
});

test('a remedy is said once for many faults, and goes by the argument where the code says too little', () => {
  const fault = (code, message, field) => ({ code, message, field });
  expect(
    forBrowser(
      fault('UNKNOWN_FONT', 'One.'),
      fault('UNKNOWN_FONT', 'Two.'),
      fault('AMBIGUOUS', 'Which game?', ['input', 'game']),
      fault('BAD_USER_INPUT', 'Variable "$edits" got invalid value'),
    ).split('\n'),
  ).toEqual([
    'One.',
    'Two. Choose its font under “Fonts” on the mod’s page.',
    'Which game? Make the mod on the editor’s first page, and add the files there.',
    'That value cannot be stored here.',
  ]);
  expect(forBrowser(fault('AMBIGUOUS', 'Which scene?'))).toBe('Which scene?');
});
