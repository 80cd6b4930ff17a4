import { copyFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { openCatalog } from '../../src/index.js';
import { demoCatalog } from '../support/catalog-file.js';
import { opened, tempDb } from '../support/temp.js';

test('each scene of the demo has a track of its own length', async () => {
  const db = tempDb();
  copyFileSync(await demoCatalog(), db);
  const catalog = await openCatalog(db);
  opened.push(catalog);
  const { scenes } = await catalog.query(
    '{ scenes(filter: { hasFiles: true }) { nodes { durationMs sound { durationMs } soundProblem } } }',
  );
  expect(scenes.nodes).toHaveLength(8);
  for (const { durationMs, ...rest } of scenes.nodes)
    expect(rest).toEqual({ sound: { durationMs: expect.closeTo(durationMs, 0) }, soundProblem: null });
});
