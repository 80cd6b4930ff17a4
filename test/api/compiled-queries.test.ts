import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { execute, parse } from 'graphql';
import { createContext } from '../../src/api/context.js';
import { compile } from '../../src/api/executor.js';
import { runOperation } from '../../src/api/run-query.js';
import { schema } from '../../src/api/schema.js';
import { routes, select, serveCopies } from '../support/every-field.js';

describe('a compiled query', () => {
  let served: Awaited<ReturnType<typeof serveCopies>>;
  beforeAll(async () => {
    served = await serveCopies(1);
  });
  afterAll(() => served.close());

  /** With no second run by graphql-js to hide a failure. */
  const runCompiled = async (query: string) =>
    (await compile(parse(query))).query(undefined, createContext(served.store), {});

  it.each(routes({ withFileReaders: true }).map(([type, route]) => ({ name: type.name, type, route })))(
    'answers as graphql-js does, for every field of $name',
    async ({ type, route }) => {
      const fields = Object.values(type.getFields()).map((field) => select(type, field, '__typename') ?? '');
      const whole = route(fields.join(' '));
      // A scene with nothing to show has no .glb.
      const query = whole.includes('glb') ? whole.replace('hasFiles: true', 'nameContains: "0d"') : whole;
      const contextValue = createContext(served.store);
      const expected = await execute({ schema, document: parse(query), contextValue });
      expect(expected.errors).toBeUndefined();
      expect(JSON.stringify(await runCompiled(query))).toBe(JSON.stringify(expected));
    },
  );

  it('keeps the text of a document as text', async () => {
    const piece = fc.constantFrom(...'"\'`\\\n\u2028', '${', '}', '*/', '%s', '%d', ');', 'é', 'a');
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: piece, minLength: 1 }), async (text) => {
        const literal = JSON.stringify(`no${text}ne`);
        for (const query of [
          `{ exportPreview(collection: "sa", form: ${literal}) { __typename } }`,
          `query ($form: String = ${literal}) { exportPreview(collection: "sa", form: $form) { __typename } }`,
        ])
          expect((await runCompiled(query)).errors[0].message).toContain(`no${text}ne`);
      }),
      { numRuns: 40 },
    );
  });

  it.each([
    ['a failing field', '{ flags { name } scenes(first: 9999) { totalCount } }', {}],
    ['a wrong variable', 'query ($first: Int) { scenes(first: $first) { totalCount } }', { first: 'x' }],
    ['a skipped field', '{ flags @skip(if: true) { name } __typename }', {}],
    ['the alias __proto__', '{ __proto__: collections { name } }', {}],
    ['aliases that JavaScript knows', '{ constructor: collections { toString: name class: game } }', {}],
  ])('gives the same on every run, with %s', async (_, query, variables) => {
    const first = await runOperation(served.store, { query, variables });
    const again = await runOperation(served.store, { query, variables });
    expect(JSON.stringify(again)).toBe(JSON.stringify(first));
    expect(Object.keys(again.data ?? {})).toEqual(Object.keys(first.data ?? {}));
  });
});
