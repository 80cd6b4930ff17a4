import { join } from 'node:path';
import { expect } from '@jest/globals';
import { cutscenes } from '../support/cli.js';
import { buildGxt } from '../support/gxt-builder.js';
import { tempDb, tempFolder } from '../support/temp.js';
import { block, hipModel, writeX } from '../support/x-model.js';

export const MARKUP = '=<script>alert(1)</script> | {{x}} ]] "Café" Ёлка';
export const MARKUP_MODEL = '=<script>|{{x}}]]';
export const LONG_MODEL = 'long'.repeat(70);
export const MODELS = ['PRO@09', 'a#b', 'con', 'dot.', '../up', '100%', 'index', MARKUP_MODEL, LONG_MODEL];

const cut = (models: string[], lines: string[] = []) =>
  [
    'info',
    'offset 1 2 3',
    'end',
    'model',
    ...models.map((model) => `1, ${model}, act`),
    'end',
    'text',
    ...lines,
    'end',
    '',
  ].join('\r\n');

/** Control points equal to their values make straight, steady moves. */
const track = (keys: [seconds: number, value: string][]) =>
  [`${keys.length},`, ...keys.map(([seconds, value]) => `${seconds}f,${value},${value},${value},`), ';'].join(
    '\r\n',
  );

/** Four seconds going east and looking north, then a cut to a still shot far away that looks south. */
const CAMERA = [
  track([
    [0, '40'],
    [4, '40'],
    [4.01, '90'],
    [8, '90'],
  ]),
  track([
    [0, '0'],
    [8, '0'],
  ]),
  track([
    [0, '0,0,2'],
    [4, '8,0,2'],
    [4.01, '500,0,2'],
    [8, '500,0,2'],
  ]),
  track([
    [0, '0,3,2'],
    [4, '8,3,2'],
    [4.01, '500,-3,2'],
    [8, '500,-3,2'],
  ]),
  ';\r\n',
].join('\r\n');

/** It creeps for ten keys, leaps on reaching the eleventh, and creeps on. */
const LEAP = Array.from({ length: 20 }, (_, key): [number, number[]] => [
  key * 10,
  [1 + key / 100 + (key < 10 ? 0 : 3), 0, 0],
]);

export const FILES = {
  'sa/PRO@09.cut': cut(['csguide', ...MODELS], ['1000,2000,PRO@01', '5000,2000,PRO@02']),
  'sa/PRO@09.dat': CAMERA,
  'sa/a#b.cut': cut(['csguide', 'con']),
  // Its camera runs for longer than a GraphQL Int can count.
  'sa/a#b.dat': CAMERA.replaceAll('8f,', '9000000f,'),
  'sa/american.gxt': buildGxt('SAN_ANDREAS', {
    MAIN: { 'PRO@01': '~z~Walk with me.', 'PRO@02': '~z~Far away now.' },
  }),
  'sa/french.gxt': buildGxt('SAN_ANDREAS', { MAIN: { 'PRO@01': '~z~Viens avec moi.' } }),
  'x/mobs/A#B 1.x': writeX(hipModel(block(2, ...LEAP))),
};

export async function mutate(db: string, field: string, variables = {}, declared = '') {
  const document = `mutation ${declared} { done: ${field} { userErrors { message } } }`;
  const { stdout } = await cutscenes(['query', document, '--variables', JSON.stringify(variables)], { db });
  expect(JSON.parse(stdout)).toEqual({ data: { done: { userErrors: [] } } });
}

/** A catalog whose names and words would break a careless site. */
export async function awkwardCatalog(): Promise<string> {
  const [db, folder] = [tempDb(), tempFolder(FILES)];
  // Windows cannot hold a file of this name, so it comes in through the API.
  const files = [{ name: 'con.cut', base64: Buffer.from(cut(['csguide'])).toString('base64') }];
  await cutscenes(['import', join(folder, 'sa'), join(folder, 'x')], { db });
  await mutate(
    db,
    'filesImport(files: $files, collection: "con", game: SAN_ANDREAS)',
    { files },
    '($files: [FileInput!]!)',
  );
  await mutate(db, 'sceneCreate(input: { collection: "iv", name: "dock" })');
  await mutate(db, 'sceneEdit(id: "iv/dock", edits: [{ flagsSet: { flags: [LEAK_RADIO] } }])');
  await mutate(
    db,
    'sceneDescribe(id: "sa/pro@09", description: $text, mission: $text)',
    { text: MARKUP },
    '($text: String)',
  );
  return db;
}

/** What makes `site` publish all of that catalog. */
export const EVERY_COLLECTION = ['--collection', 'sa,iv,con,x'];
