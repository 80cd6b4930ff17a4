import { expect, test } from '@jest/globals';
import { ownQueryRunner } from '../../src/api/own-queries.js';
import { openStore } from '../../src/catalog/actions/open.js';
import { workbench } from '../support/workbench.js';

test('a long run of queries keeps what it has worked out only until the catalog changes, and words its errors', async () => {
  const { db, mutate } = await workbench();
  const store = await openStore(db);
  const query = ownQueryRunner(store);
  const mission = () => query('{ mission(collection: "sa", title: "Later") { title } }');
  try {
    expect(await mission()).toEqual({ mission: null });
    await mutate('sceneDescribe(id: "sa/intro1a", mission: "Later")');
    expect(await mission()).toEqual({ mission: { title: 'Later' } });
    await expect(query('{ wikiPages(collection: "none") { title } }')).rejects.toMatchObject({
      code: 'NOT_FOUND',
    });
  } finally {
    await store.close();
  }
});
