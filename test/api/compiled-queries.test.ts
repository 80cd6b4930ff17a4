import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { execute, parse } from 'graphql';
import { createContext } from '../../src/api/context.js';
import { compile } from '../../src/api/executor.js';
import { runOperation } from '../../src/api/run-query.js';
import { schema } from '../../src/api/schema.js';
import { importUploads } from '../../src/catalog/actions/import.js';
import { DEMO_FOLDER } from '../../src/catalog/contents/seed.js';
import { routes, select as selectWith, serveCopies } from '../support/every-field.js';
import { buildGxt } from '../support/gxt-builder.js';
import { cubeDff, fontTxd } from '../support/model-builder.js';

const ARGUMENTS = {
  'Query.collection': '(name: "sa")',
  'Query.scene': '(id: "sa/0dock1a")',
  'Query.model': '(name: "c0mara")',
  'Query.animationFile': '(id: "x/0robot.x")',
  'Query.gameText': '(collection: "sa", key: "T0")',
  'Query.diff': '(from: "sa", to: "mod0-sa")',
  'Query.lines': '(ids: ["sa/0dock1a"])',
  'Query.lineProgress': '(collection: "mod0-sa")',
  'Query.mission': '(collection: "sa", title: "Mission 0")',
  'Query.unresolvedScenes': '(collection: "sa")',
  'Query.zones': '(collection: "sa")',
  'Query.placements': '(collection: "sa", near: { x: 2710, y: -2385, z: 12 }, radius: 20)',
  'Query.fontPreviews': '(collection: "sa", maps: [null])',
  'Query.unloadedLanguages': '(collection: "pt")',
  'Query.fontGlyphs': '(collection: "sa")',
  'Query.clipList': `(file: { name: "clips.txt", base64: "${btoa('walk 0 10')}" })`,
  'Query.exportPreview': '(collection: "mod0-iv", form: "source")',
  'Query.modelFit': `(file: { name: "c0mara.dff", base64: "${cubeDff().toString('base64')}" })`,
  'Query.character': '(collection: "sa", name: "Mara 0")',
  'Query.noteHistory': '(collection: "sa", fields: [SCENE_MISSION], subjects: ["0dock1b"])',
  'Query.wikiPages': '(collection: "sa")',
  'ClassicScene.viewAt': '(timeMs: 1000)',
  'ClassicScene.posesAt': '(timeMs: 1000)',
  'Gta4Scene.viewAt': '(timeMs: 1000)',
  'Gta4Scene.posesAt': '(timeMs: 1000)',
};
const ZONES = 'zone\nDOCK, 0, -10, -10, -10, 10, 10, 10, 1, DOCK\nend\n';

const select = (type, field, selection) => selectWith(type, field, selection, ARGUMENTS);

// One scene, model or export lacks most kinds of record, and only a .x file's .glb has clips.
const NO_ROUTE =
  /^(Query\.(collection|scene|model|animationFile|mission|character|modelFit)|ExportPreview\.diagnostics|\w+Scene\.glb)$/;
const selectRoute = (type, field, selection) =>
  NO_ROUTE.test(`${type.name}.${field.name}`) ? null : select(type, field, selection);

describe('a compiled query', () => {
  let served: Awaited<ReturnType<typeof serveCopies>>;
  beforeAll(async () => {
    served = await serveCopies(1);
    const model = ['dff', 'txd'].map((extension) => ({
      name: `c0teo.${extension}`,
      bytes: readFileSync(join(DEMO_FOLDER, 'demo-sa', `csteo.${extension}`)),
    }));
    const zones = { name: 'info.zon', bytes: Buffer.from(ZONES) };
    const font = { name: 'fonts.txd', bytes: fontTxd([0x41]) };
    await importUploads(served.store, [zones, font, ...model], { into: 'sa' });
    await importUploads(served.store, [{ name: 'readme.txt', bytes: Buffer.from('Hello') }], {
      into: 'mod0-sa',
    });
    await served.ask(
      'mutation { textSet(input: { collection: "sa", key: "DK1B_01", text: "Patched." }) { revision } }',
    );
    const portuguese = { name: 'portuguese.gxt', bytes: buildGxt('SAN_ANDREAS', { MAIN: { A: 'Ola' } }) };
    await importUploads(served.store, [portuguese], { into: 'pt' });
  });
  afterAll(() => served.close());

  /** With no second run by graphql-js to hide a failure. */
  const runCompiled = async (query: string) =>
    (await compile(parse(query))).query(undefined, createContext(served.store), {});

  it.each(routes(selectRoute))(
    'answers as graphql-js does, for every field of $name',
    async ({ name, type, route }) => {
      const fields = Object.values(type.getFields()).map((field) => select(type, field, '__typename'));
      expect(fields).not.toContain(null);
      const whole = route(`row: __typename ${fields.join(' ')}`);
      // A scene with nothing to show has no .glb.
      const query = whole.includes('glb') ? whole.replace('hasFiles: true', 'nameContains: "0d"') : whole;
      const contextValue = createContext(served.store);
      const expected = await execute({ schema, document: parse(query), contextValue });
      expect(expected.errors).toBeUndefined();
      expect(JSON.stringify(expected)).toContain(`"row":"${name}"`);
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
