import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { buildSchema, isIntrospectionType, isSpecifiedScalarType } from 'graphql';
import { expect, test } from '@jest/globals';
import { GAMES } from '../../src/core/game.js';
import * as library from '../../src/index.js';
import { gameLimits } from '../../src/scenes/game-limits.js';
import { PAGES, projectFile } from '../support/doc-examples.js';

const schema = buildSchema(projectFile('schema.graphql'));
const missingFrom = (pages, phrases) =>
  phrases.filter((phrase) => !pages.some((page) => projectFile(page).includes(phrase)));

test('the manual has every limit, with its value', () => {
  const limits = Object.keys(GAMES).flatMap((game) =>
    Object.entries(gameLimits(game)).map(([name, max]) => `\`${name}\` ${max}`),
  );
  expect(missingFrom(['docs/diagnostics.md'], limits)).toEqual([]);
});

test('and every export of the library', () => {
  const names = Object.keys(library);
  const shown = new Set(projectFile('docs/library.md').match(/\w+/g));
  expect(names).toContain('readClassicCut');
  expect(names.filter((name) => !shown.has(name))).toEqual([]);
});

test('every type, field and value of the schema has a description', () => {
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => !isIntrospectionType(type) && !isSpecifiedScalarType(type),
  );
  const described = types.flatMap((type) => [type, ...Object.values(type.getFields?.() ?? type.getValues())]);
  expect(described.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const anchorsOf = (path) =>
    Array.from(projectFile(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = Array.from(projectFile(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)).filter(
    ([, file, anchor]) => {
      const path = file ? posix.join(posix.dirname(page), file) : page;
      return (
        !existsSync(new URL(`../../${path}`, import.meta.url)) ||
        (anchor && !anchorsOf(path).includes(anchor))
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
