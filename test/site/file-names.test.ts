import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { gameFileSlugOf, nameOf, shortenPath, slugOf } from '../../src/site/file-names.js';

const PIECES = [
  'con',
  'NUL',
  'com1',
  'lpt9',
  '.x',
  '.cut',
  '.php',
  '~2e',
  '..',
  'a'.repeat(70),
  ...'./\\:*?"<>|#%@ ~_aЯ😀\0',
];
const anyName = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 5 });
const fileOf = (name: string) => shortenPath(`${slugOf(name)}.html`);

test('any name makes a file name that Windows takes and that a URL holds as it is', () => {
  fc.assert(
    fc.property(anyName, (name) => {
      const file = fileOf(name);
      expect(encodeURIComponent(file)).toBe(file);
      expect(file).not.toMatch(/[A-Z*]|^\.|^(con|prn|aux|nul|com\d|lpt\d)\.|\.php/);
      expect(file.length).toBeLessThan(80);
    }),
  );
});

test('the live site reads any name back from its slug', () => {
  fc.assert(fc.property(anyName, (name) => nameOf(slugOf(name)) === name.toLowerCase()));
});

test('long names that differ only at their ends keep files of their own', () => {
  expect(fileOf(`${'я'.repeat(90)}1`)).not.toBe(fileOf(`${'я'.repeat(90)}2`));
});

test.each([
  ['Dock1a.CUT', 'dock1a.cut'],
  ['con.dat', '~63on.dat'],
  ['model.html', 'model~2ehtml.bin'],
])('the game file %s is published as %s', (name, published) => {
  expect(gameFileSlugOf(name)).toBe(published);
});
