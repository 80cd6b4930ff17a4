import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { paths } from '../../src/site/paths.js';
import { searcherOf } from '../../src/site/search/in-index.js';
import { INDEX_GLOBAL, unpackPage } from '../../src/site/search/index-format.js';
import { cutscenes, startServer } from '../support/cli.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildIfp, simpleAnimation } from '../support/ifp-builder.js';
import { tempDb, tempFolder } from '../support/temp.js';
import { block, hipModel, writeX } from '../support/x-model.js';
import { MARKUP } from './awkward-catalog.js';

const cut = (cast: string, lines = '') =>
  `info\noffset 0 0 0\nend\nmodel\n${cast}\nend\ntext\n${lines}\nend\n`;

const FILES = {
  'quay1.cut': cut(
    '1, csotter, paddle\n1, csquay, lean',
    '1500,2000,QUAY_1\n4000,900,QUAY_2\n6000,900,LOST_9',
  ),
  'quay1.ifp': buildIfp({ name: 'quay1', animations: [simpleAnimation('paddle'), simpleAnimation('lean')] }),
  'quay2.cut': cut('1, csotter, snooze\n1, quay, lean'),
  'american.gxt': buildGxt('SAN_ANDREAS', {
    MAIN: { QUAY_1: '~z~Herons wait, or not.', QUAY_2: '~z~Oars ~r~down~w~!' },
  }),
  'french.gxt': buildGxt('SAN_ANDREAS', { MAIN: { QUAY_1: "~z~Patience, l'ami." } }),
  'walrus.x': writeX(hipModel(block(2, [0, [0, 0, 0]], [10, [1, 0, 0]]))),
};

const SEARCH = `query ($text: String!, $kinds: [SearchKind!], $first: Int = 50) {
  search(text: $text, kinds: $kinds, first: $first) {
    kind title detail language sceneTimeMs scene { id } model { name } animationFile { id }
  }
}`;

const db = tempDb();
let server: Awaited<ReturnType<typeof startServer>>;

const hits = async (text: string, options = {}) => (await server.query(SEARCH, { text, ...options })).search;
const found = async (text: string, options = {}) =>
  (await hits(text, options)).map(({ kind, title }) => `${kind} ${title}`);

async function change(field: string) {
  expect(await server.query(`mutation { done: ${field} { userErrors { message } } }`)).toEqual({
    done: { userErrors: [] },
  });
}

beforeAll(async () => {
  server = await startServer({ db, args: [tempFolder(FILES)] });
  await change('sceneDescribe(id: "sa/quay1", description: "Señor Łoś на ПРИЧАЛЕ", mission: "Große Œuvre")');
  await change(`sceneDescribe(id: "sa/quay2", description: ${JSON.stringify(MARKUP)})`);
});
afterAll(() => server.stop());

describe('the query', () => {
  test.each([
    ['quay2', { kind: 'SCENE', title: 'quay2', detail: MARKUP, scene: { id: 'sa/quay2' } }],
    ['csott', { kind: 'MODEL', model: { name: 'csotter' }, scene: null }],
    ['oeuvre', { kind: 'MISSION', title: 'Große Œuvre', scene: { id: 'sa/quay1' } }],
    ['padd', { kind: 'ANIMATION', title: 'paddle', animationFile: { id: 'sa/quay1.ifp' } }],
    ['snooz', { kind: 'ANIMATION', title: 'snooze', scene: { id: 'sa/quay2' }, animationFile: null }],
    ['walr', { kind: 'ANIMATION', title: 'walrus.x', scene: null, animationFile: { id: 'x/walrus.x' } }],
    ['patien', { kind: 'LINE', detail: 'QUAY_1', language: 'french', sceneTimeMs: 1500 }],
    ['down oars', { kind: 'LINE', title: 'Oars down!', scene: { id: 'sa/quay1' } }],
    ['lost_9', { kind: 'LINE', title: 'LOST_9', language: null, sceneTimeMs: 6000 }],
  ])('"%s" finds one thing, and says where it is', async (text, hit) => {
    expect(await hits(text)).toMatchObject([hit]);
  });

  test.each(['SENOR', 'señ', 'sen\u0303or', 'ŁOŚ señor', 'los senor', 'причал', 'Причале на'])(
    '"%s" matches whatever its case and accents',
    async (text) => expect(await found(text)).toEqual(['SCENE quay1']),
  );

  test('ё is е, and ß is ss', async () => {
    expect(await found('елка')).toEqual(['SCENE quay2']);
    expect(await found('GROSSE')).toEqual(['MISSION Große Œuvre']);
  });

  test.each([
    ['tter', ['MODEL csotter']],
    ['erons', []],
    ['lami', ["LINE Patience, l'ami."]],
    ['l’ami', ["LINE Patience, l'ami."]],
    ['ami patience', ["LINE Patience, l'ami."]],
    ['sa/quay2', ['SCENE quay2']],
    ['QUAY2.CUT', ['SCENE quay2']],
    ['sa/quay1.ifp', ['SCENE quay1']],
    ['x/walrus.x', ['ANIMATION walrus.x']],
    ['or not. Oars', ['LINE Herons wait, or not. Oars down!']],
    ['down patience', []],
    ['USE_ONE_AUDIO', ['FLAG FLAG_USE_ONE_AUDIO']],
  ])('"%s" finds %j', async (text, titles) => expect(await found(text)).toEqual(titles));

  test.each(['load_cutscene', '02E4'])('"%s" finds the opcode first', async (text) => {
    expect((await found(text))[0]).toBe('COMMAND LOAD_CUTSCENE');
  });

  test('groups count all their hits, and give any page of them', async () => {
    const groups = async (offset) =>
      (
        await server.query(
          `{ searchGroups(text: "quay", first: 1, offset: ${offset}) { kind totalCount hits { title } } }`,
        )
      ).searchGroups;
    expect(await groups(2)).toEqual([
      { kind: 'SCENE', totalCount: 2, hits: [] },
      { kind: 'MODEL', totalCount: 2, hits: [] },
      { kind: 'LINE', totalCount: 3, hits: [{ title: 'Herons wait, or not.' }] },
    ]);
    await expect(groups(-1)).rejects.toThrow('must be 0 or more');
  });

  test('scenes with no files come after everything else', async () => {
    const all = await hits('he', { first: 500 });
    const kinds = all.map(({ kind }) => kind);
    expect(kinds.indexOf('LINE')).toBe(0);
    expect(kinds).toContain('SCENE');
  });

  test('an exact name leads, then each kind in turn; kinds and first narrow it', async () => {
    const names = ['MODEL quay', 'SCENE quay1', 'SCENE quay2', 'MODEL csquay'];
    const lines = ['LINE Oars down!', "LINE Patience, l'ami.", 'LINE Herons wait, or not.'];
    expect(await found('Quay')).toEqual([...names, ...lines]);
    expect(await found('quay', { first: 4 })).toEqual(names);
    expect(await found('quay', { kinds: ['LINE'] })).toEqual(lines);
    expect(await found('quay', { kinds: [] })).toEqual([]);
  });

  test.each(['"herons', 'herons*', '^herons', '-herons', '(herons', 'herons NOT wait', 'herons OR wait'])(
    '%s is only words',
    async (text) => expect(await found(text)).toEqual(['LINE Herons wait, or not.']),
  );

  test.each(['', ' ', '*', '""', '%', '_', 'words:herons', 'herons OR otter', 'NEAR(herons wait)'])(
    '%j finds nothing',
    async (text) => expect(await found(text)).toEqual([]),
  );

  test('no punctuation around a word changes what it finds', async () => {
    const noise = fc.string({ unit: fc.constantFrom(...'"\'*^:+-(){}[],.;%_\\/ \0\n😀') });
    await fc.assert(
      fc.asyncProperty(noise, noise, async (before, after) =>
        expect(await found(`${before}csotter${after}`)).toEqual(['MODEL csotter']),
      ),
      { numRuns: 30 },
    );
  });

  test('a pasted page of words is no error', async () => {
    expect(await found(Array.from({ length: 5000 }, (_, index) => `w${index}`).join(' '))).toEqual([]);
  });
});

describe('the command', () => {
  const search = (...args: string[]) => cutscenes(['search', '--db', db, ...args]);

  test('joins its words, and prints where and when a line is said', async () => {
    expect((await search('WAIT', 'her')).stdout).toMatch(
      /^KIND .*\nline +sa\/quay1 +Herons wait, or not\. +QUAY_1 +american +0:01\.5\n$/,
    );
  });

  test('prints JSON with ids that other commands take, and says when it stopped at the limit', async () => {
    const { stdout, stderr } = await search('quay', '--json', '--limit', '2');
    expect(JSON.parse(stdout).map(({ id }) => id)).toEqual(['model:quay', 'sa/quay1']);
    expect(stderr).toContain('the first 2 of 2 scenes, 2 models, 3 lines');
    expect((await search('quay', '--kind', 'model', '--json')).stdout).not.toContain('sa/quay1');
  });

  test('prints CSV in which markup and formulas stay text', async () => {
    expect(parse((await search('--csv', '--', '-ЁЛК*')).stdout, { columns: true, bom: true })).toEqual([
      { kind: 'scene', id: 'sa/quay2', title: 'quay2', detail: `'${MARKUP}`, language: '', time: '' },
    ]);
  });

  test('says so when nothing matches, and succeeds', async () => {
    expect(await search('zzz')).toMatchObject({ status: 0, stdout: '', stderr: 'Nothing matches "zzz".\n' });
  });
});

test("a static site's index holds what the query finds, and nothing else", async () => {
  const out = tempFolder();
  const { collections } = JSON.parse(
    (await cutscenes(['query', '{ collections { name } }'], { db })).stdout,
  ).data;
  await cutscenes(['site', '--out', out, '--collection', ...collections.map(({ name }) => name)], { db });
  const window = {};
  runInNewContext(readFileSync(join(out, paths.searchIndex), 'utf8'), { window });
  const indexed = [...window[INDEX_GLOBAL]].flatMap(unpackPage).map(({ kind, title }) => `${kind} ${title}`);
  const initials = [...'abcdefghijklmnopqrstuvwxyz0123456789'];
  const queried = await Promise.all(initials.map((initial) => found(initial, { first: 500 })));
  expect(new Set(indexed)).toEqual(new Set(queried.flat()));
  expect(indexed).toContain('LINE Oars down!');

  const find = searcherOf(window[INDEX_GLOBAL]);
  for (const text of ['quay', 'sweet', 'sa/quay1.cut', 'not oars', 'lami', 'fade', 'tte']) {
    const { searchGroups } = await server.query(
      'query ($text: String!) { searchGroups(text: $text) { kind totalCount hits { title } } }',
      { text },
    );
    const groups = find({ text, page: 1 }).map(({ entries, ...group }) => ({
      ...group,
      hits: entries.map(({ title }) => ({ title })),
    }));
    expect(JSON.stringify(groups)).toBe(JSON.stringify(searchGroups));
  }
});

describe('after a change', () => {
  test('a model stays until its last scene loses it, and comes back with a revert', async () => {
    const replace = (id: string) =>
      change(`sceneEdit(id: "${id}", edits: [{ modelReplace: { from: "csotter", to: "csmink" } }])`);
    await replace('sa/quay1');
    expect([await found('csotter'), await found('csmink')]).toEqual([['MODEL csotter'], ['MODEL csmink']]);
    await replace('sa/quay2');
    expect(await found('csotter')).toEqual([]);
    await change('sceneRevert(id: "sa/quay2", toRevision: 1)');
    expect(await found('csotter')).toEqual(['MODEL csotter']);
  });

  test('new words replace the old ones of a line, a mission and a set', async () => {
    await change('textSet(input: { collection: "sa", key: "QUAY_1", text: "Egrets hurry." })');
    await change('sceneDescribe(id: "sa/quay1", mission: "Ebb")');
    await change('animationSetRename(fileId: "x/walrus.x", setIndex: 0, name: "Wallow")');
    expect([await found('herons'), await found('oeuvre')]).toEqual([[], []]);
    expect(await found('all', { kinds: ['ANIMATION'] })).toEqual(['ANIMATION Wallow']);
    expect([await found('egrets'), await found('ebb'), await found('wallow')].flat()).toEqual([
      'LINE Egrets hurry.',
      'MISSION Ebb',
      'ANIMATION Wallow',
    ]);
  });

  test('a renamed scene is found under its new name alone', async () => {
    await change('sceneRename(id: "sa/quay2", name: "jetty")');
    expect([await found('quay2'), await found('jetty')]).toEqual([[], ['SCENE jetty']]);
    expect(await hits('snooze')).toMatchObject([{ scene: { id: 'sa/jetty' } }]);
  });

  test('a deleted scene takes everything of its own with it, until it is restored', async () => {
    const own = () => Promise.all(['quay1', 'ebb', 'csquay', 'paddle', 'oars'].map((text) => found(text)));
    const before = await own();
    expect(before.map(({ length }) => length)).toEqual([1, 1, 1, 1, 1]);
    await change('sceneDelete(id: "sa/quay1")');
    expect((await own()).flat()).toEqual([]);
    await change('sceneRestore(id: "sa/quay1")');
    expect(await own()).toEqual(before);
  });

  test('a removed collection is no longer found', async () => {
    await change('collectionRemove(collection: "x")');
    expect(await found('walrus')).toEqual([]);
  });
});
