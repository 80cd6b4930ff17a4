import { expect, test } from '@jest/globals';
import { printRows } from '../../src/cli/rows.js';

test('columns line up past wide letters and accents, and an empty one is left out', async () => {
  let printed;
  const rows = [
    { name: '港の夜', note: null, cast: ['a', 'b'] },
    { name: 'cafe\u0301', note: null, cast: 'two\nlines' },
  ];
  await printRows({ print: (text) => (printed = text) }, ['name', 'note', 'cast'], rows, {});
  expect(printed).toBe('NAME    CAST\n港の夜  a b\ncafe\u0301    two lines');
});
