import { describe, expect, test } from '@jest/globals';
import { buildSchema, findBreakingChanges } from 'graphql';
import { surface } from '../../scripts/compatibility/surface.mjs';
import { projectFile } from '../support/doc-examples.js';
import { RELEASES } from '../support/releases.js';
import { workbench } from '../support/workbench.js';

const schema = buildSchema(projectFile('schema.graphql'));

test('each release of the changelog has its fixtures', () => {
  const released = projectFile('CHANGELOG.md').match(/(?<=^## )[\d.]+$/gm);
  expect(RELEASES.map(({ version }) => version).sort()).toEqual(released.sort());
});

describe.each(RELEASES)('what $version promised', ({ saved, promised, catalog, answers }) => {
  test('the schema has no breaking change', () => {
    expect(findBreakingChanges(buildSchema(String(saved('schema.graphql'))), schema)).toEqual([]);
  });

  test('every command, flag and export of its manual is still there', () => {
    const present = surface();
    expect(promised.surface.filter((line) => !present.includes(line))).toEqual([]);
  });

  test('its catalog gives the same answers', async () => {
    const bench = await workbench(catalog);
    for (const { query, data } of answers) expect(await bench.query(query)).toEqual(data);
  });
});
