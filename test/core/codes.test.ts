import { expect, test } from '@jest/globals';
import { CODES } from '../../src/core/codes/index.js';
import { projectFile } from '../support/doc-examples.js';
import { sourceFiles } from '../support/source-files.js';

const rows = Object.values(CODES).flat();
const codes = rows.flatMap(([, ...own]) => own);

test('the manual has the table of codes as "npm run codes" writes it', () => {
  const [, tables] = projectFile('docs/diagnostics.md').split(/^## Codes$/m);
  const shown = Array.from(
    tables.matchAll(/^### (.*)|^\| (`.*?) +\| (.*?) +\|$/gm),
    ([, heading, own, meaning]) => (heading ? heading : [meaning, ...own.match(/\w+/g)]),
  );
  expect(shown).toEqual(Object.entries(CODES).flatMap(([heading, own]) => [heading, ...own]));
});

test('no code has two meanings', () => {
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});

test('the source gives every code', () => {
  const source = sourceFiles('src')
    .filter(({ path }) => !/^src\/core\/codes\/|remedies/.test(path))
    .map(({ text }) => text)
    .join('\n');
  // A comparison gives no code, and a cursor gives two for the format that it is handed.
  const named = source.match(/(?<![=!]== ')(?<=')[A-Z_]+(?=')|(?<=^ +)[A-Z_]+(?=:)/gm);
  const formats = source.match(/(?<=, ')[A-Z]{3}(?='[,)])/g);
  const given = new Set([...named, ...formats.flatMap((name) => [`${name}_TRUNCATED`, `${name}_DAMAGED`])]);
  expect(codes.filter((code) => !given.has(code))).toEqual([]);
});
