import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import {
  getNamedType,
  type GraphQLField,
  type GraphQLObjectType,
  isAbstractType,
  isLeafType,
  isObjectType,
  isRequiredArgument,
} from 'graphql';
import { schema } from '../../src/api/schema.js';
import { importUploads } from '../../src/catalog/actions/import.js';
import { openStore } from '../../src/catalog/actions/open.js';
import { importSound } from '../../src/catalog/actions/sound.js';
import { DEMO_FOLDER } from '../../src/catalog/contents/seed.js';
import { markStale } from '../../src/catalog/db/sql/indexing.js';
import { indexDemoMap } from '../../src/catalog/import/game-map.js';
import { startServer } from '../../src/server/server.js';
import { buildAnm } from './ifp-builder.js';
import { assembler, buildScript, storyScript } from './script-builder.js';
import { toneWav } from './sound.js';
import { anim, cam } from './stories-builder.js';
import { tempDb } from './temp.js';

type Field = GraphQLField<unknown, unknown>;

/** Wraps a selection in the fields that lead to its type. */
type Route = (selection: string) => string;

const ARGUMENTS: Record<string, string> = {
  search: '(text: "c", first: 500)',
  searchGroups: '(text: "c", first: 500)',
  poseAt: '(timeMs: 1000)',
  keys: '(first: 2)',
  revisions: '(first: 5)',
  motion: '(samples: 2)',
};
const ROOT_ARGUMENTS: Record<string, string> = {
  scenes: '(filter: { hasFiles: true }, first: 200)',
  models: '(first: 200)',
  missions: '(collection: "sa")',
  characters: '(collection: "sa")',
  animationSets: '(first: 200)',
};

// The records that the demo lacks.
const RARE_RECORDS = `[CUTSCENE_HEADER]\n0 30\n[/CUTSCENE_HEADER]\n[CAMCORDER]\n0 500\n[/CAMCORDER]
[FIXUP]\n0 0 0 gate 2\n[/FIXUP]\n[WEATHER]\nrain\n[/WEATHER]
[SECTION_START]\n[MODELS]\n0 cs_van cs_van_0\n[/MODELS]\n[VEHICLE_REMOVAL]\n0 5\n[/VEHICLE_REMOVAL]
[DURATION]\n1000\n[/DURATION]\n[SECTION_END]\n`;

const [, FIRST_KEY] = /^\d+,\d+,(\w+)/m.exec(
  readFileSync(join(DEMO_FOLDER, 'demo-sa', 'dock1a.cut'), 'latin1'),
);

const query = schema.getQueryType() as GraphQLObjectType;

/** Null for a field that needs arguments which neither we nor `more` know. */
export function select(type: GraphQLObjectType, field: Field, selection: string, more = {}) {
  const written =
    (type === query && ROOT_ARGUMENTS[field.name]) ||
    (field.args.length > 0 && (ARGUMENTS[field.name] ?? more[`${type.name}.${field.name}`]));
  if (!written && field.args.some(isRequiredArgument)) return null;
  return `${field.name}${written || ''} ${isLeafType(getNamedType(field.type)) ? '' : `{ ${selection} }`}`;
}

/** The shortest route to each type that `selectOf` can reach, so that a new field is covered once it is in the schema. */
export function routes(selectOf: typeof select) {
  const found = new Map<GraphQLObjectType, Route>([[query, (selection) => `{ ${selection} }`]]);
  for (const [type, route] of found) {
    for (const field of Object.values(type.getFields())) {
      // A scene's revisions, unlike a text file's, have files to compare.
      if (selectOf(type, field, '') === null || type.name === 'TextFile') continue;
      const named = getNamedType(field.type);
      for (const target of isAbstractType(named) ? schema.getPossibleTypes(named) : [named]) {
        if (!isObjectType(target) || found.has(target)) continue;
        found.set(target, (inner) =>
          route(selectOf(type, field, `... on ${target.name} { ${inner} }`) ?? ''),
        );
      }
    }
  }
  return [...found].map(([type, route]) => ({ name: type.name, type, route }));
}

/** The demo's files, under names and with models that no other copy has. */
function demoCopy(folder: string, copy: number) {
  return readdirSync(join(DEMO_FOLDER, folder)).map((name) => {
    const content = readFileSync(join(DEMO_FOLDER, folder, name), 'latin1');
    const isRenamed = /\.(cut|dat|ifp|x)$/.test(name);
    return {
      name: isRenamed ? `${copy}${name}` : name,
      bytes: Buffer.from(isRenamed ? content.replace(/cs(?=_?[a-z]{3})/gi, `c${copy}`) : content, 'latin1'),
    };
  });
}

/** A served catalog that has rows of every type, and more of them with each copy. */
export async function serveCopies(count: number) {
  let statements = 0;
  const store = await openStore(tempDb(), { onStatement: () => statements++ });
  const server = await startServer(store, { host: '127.0.0.1', port: 0 });

  async function ask(document: string) {
    statements = 0;
    const response = await fetch(`${server.url}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'cache-control': 'no-store' },
      body: JSON.stringify({ query: document }),
    });
    const body = await response.text();
    expect(JSON.parse(body).errors).toBeUndefined();
    return { statements, rows: body.split('"row":').length - 1 };
  }

  for (let copy = 0; copy < count; copy++) {
    const faces = [
      { name: `face${copy}.dat`, bytes: readFileSync(join(DEMO_FOLDER, 'demo-sa', 'dock1a.dat')) },
      { name: `face${copy}_mara.anm`, bytes: buildAnm({ seconds: 1, keyCount: 2 }) },
    ];
    const rare = { name: `rare${copy}.cut`, bytes: Buffer.from(RARE_RECORDS) };
    const cars = {
      name: `cars${copy}.ide`,
      bytes: Buffer.from(`cars\n400, c${copy}van, van, car, VAN, T${copy}\nend`),
    };
    for (const folder of ['demo-sa', 'demo-iv', 'demo-x'])
      await importUploads(store, [...demoCopy(folder, copy), ...(folder === 'demo-sa' ? [cars] : [])], {});
    const loads = Array.from({ length: copy + 1 }, (_, each) => [
      `T${each}`,
      assembler('SAN_ANDREAS').load(`${each}dock1a`),
    ]);
    const script = { name: 'main.scm', bytes: storyScript('SAN_ANDREAS', loads) };
    const stories = [
      { name: `story${copy}.cam`, bytes: cam(1) },
      { name: `story${copy}.anim`, bytes: anim([{ name: 'vic', durationMs: 1000 }]) },
    ];
    const { load, wait, print } = assembler('GTA3');
    const spoken = loads.map((_, each) => [load(`face${each}`), wait(500), print('A')]);
    const linesScript = { name: 'main.scm', bytes: buildScript('GTA3', { missions: spoken }) };
    for (const uploads of [faces, [rare], stories, [script], [linesScript]])
      await importUploads(store, uploads, {});
    await importSound(store, `sa/${copy}dock1a`, { name: 'tone.wav', bytes: toneWav(0.1) }, {});
    if (copy === 0)
      await store.write((tx) => (indexDemoMap(tx, 'sa', 'SAN_ANDREAS'), markStale.all(tx, ['sa'])));
    await ask(
      `mutation { textSet(input: { collection: "sa", key: "T${copy}", table: "MAIN", text: "Title ${copy}" }) { revision } }`,
    );
    await ask(`mutation {
      sceneEdit(id: "sa/${copy}dock1a", edits: [{ subtitlesShift: { byMs: 1 } }]) { changes }
      sceneDescribe(id: "sa/${copy}dock1b", mission: "Mission ${copy}") { changes }
      modelDescribe(collection: "sa", model: "c${copy}mara", character: "Mara ${copy}") { changes }
      speakerSet(collection: "sa", key: "${FIRST_KEY}", speaker: "Mara 0") { changes }
      a: sceneCopy(id: "sa/${copy}dock1b", collection: "mod0-sa", name: "new${copy}") { changes }
      b: sceneCopy(id: "iv/${copy}depot_1", collection: "mod${copy}-iv") { changes }
      textSet(input: { collection: "mod${copy}-iv", key: "OWN", text: "Mine." }) { revision }
      c: textSet(input: { collection: "mod0-sa", key: "DK1B_01", text: "Ours ${copy}." }) { revision }
      fontSet(collection: "mod${copy}-iv", map: "stock") { __typename }
      collectionCreate(name: "gone${copy}", game: "sa") { __typename }
      collectionRemove(collection: "gone${copy}") { __typename }
    }`);
  }
  return { store, ask, close: () => server.close().then(() => store.close()) };
}
