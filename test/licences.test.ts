import { expect, test } from '@jest/globals';
import { licenceOf } from '../scripts/package/licences.mjs';
import { tempFolder } from './support/temp.js';

function licenceOfPackage(license, files = {}) {
  const manifest = JSON.stringify({ name: 'tool', version: '1.0.0', license, author: 'Its maker' });
  return licenceOf(tempFolder({ 'NOTICE.txt': '', 'tool/package.json': manifest, ...files }), 'tool');
}

test('a package that only names the MIT licence gets its text', () => {
  expect(licenceOfPackage('MIT')).toMatch(/tool 1\.0\.0 \(MIT\)\s+Copyright \(c\) Its maker\s+Permission is/);
});

test('no ZIP is made of a package without its licence, or whose source is owed and not named', () => {
  expect(() => licenceOfPackage('BSD-3-Clause')).toThrow('without its licence');
  expect(() => licenceOfPackage('LGPL-2.1', { 'tool/COPYING': 'Terms' })).toThrow('NOTICE.txt must say');
  expect(licenceOfPackage('LGPL-2.1', { 'tool/COPYING': 'Terms', 'NOTICE.txt': 'tool' })).toContain('Terms');
});
