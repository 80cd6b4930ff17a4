import { expect, test } from '@jest/globals';
import { parse } from 'graphql';
import { openCatalog } from '../../src/index.js';
import { demoCatalog } from '../support/catalog-file.js';

test("the library takes graphql-codegen's documents, parsed or as text", async () => {
  const text = 'query ($id: ID!) { scene(id: $id) { ...Named } } fragment Named on Scene { name }';
  const catalog = await openCatalog(await demoCatalog());
  try {
    // The client preset writes the parsed document as JSON, with no `loc`.
    for (const document of [JSON.parse(JSON.stringify(parse(text, { noLocation: true }))), Object(text)])
      expect(await catalog.query(document, { id: 'demo-sa/dock1a' })).toEqual({ scene: { name: 'dock1a' } });
  } finally {
    await catalog.close();
  }
});
