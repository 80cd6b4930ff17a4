import { expect, test } from '@jest/globals';
import { openStore } from '../../src/catalog/actions/open.js';
import { demoCatalog } from '../support/catalog-file.js';
import { times } from '../support/scene-text.js';
import { opened } from '../support/temp.js';

test('a read with more values than the 32,766 that SQLite takes works, also in a snapshot', async () => {
  const store = await openStore(await demoCatalog());
  opened.push(store);
  const where = { name: { in: ['demo-x', ...times(33_000, (index) => `no ${index}`), 'demo-iv'] } };
  const read = async ({ prisma }) =>
    (await prisma.collection.findMany({ where })).map(({ name }) => name).sort();
  expect([await read(store.reader), await store.read(read)]).toEqual(Array(2).fill(['demo-iv', 'demo-x']));
});
