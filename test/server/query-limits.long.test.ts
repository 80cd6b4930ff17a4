import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { cutscenes, startServer } from '../support/cli.js';
import { send } from '../support/http.js';
import { tempDb } from '../support/temp.js';

const MB = 1024 * 1024;
const times = (count, print) => Array.from({ length: count }, (_, index) => print(index)).join(' ');

const db = tempDb();
let server;
// A request that was carried out instead of refused would exhaust this heap, or the test's patience.
beforeAll(async () => (server = await startServer({ db, nodeArgs: ['--max-old-space-size=200'] })));
afterAll(() => server.stop('SIGKILL'));

const ask = (query, variables) => send(`${server.url}/graphql`, { json: { query, variables } });
const ADMITTED = { status: 200, code: undefined };
const refused = (code, message = '') => ({
  status: 400,
  code,
  message: expect.stringContaining(message),
  data: undefined,
});

describe('depth', () => {
  const FIELDS = ['collection', 'scenes(first: 1)', 'nodes'];
  const nest = (levels, inner) =>
    `${times(levels, (index) => `${FIELDS[index % 3]} {`)} ${inner} ${'}'.repeat(levels)}`;
  const inScene = (inner) => `{ scene(id: "demo-sa/dock1a") { ${inner} } }`;

  test('15 levels are admitted, and 16 refused', async () => {
    expect(await ask(inScene(nest(13, '__typename')))).toMatchObject(ADMITTED);
    expect(await ask(inScene(nest(14, '__typename')))).toMatchObject(
      refused('QUERY_TOO_DEEP', 'limit is 15'),
    );
  });

  test('is counted through fragments', async () => {
    const query = `${inScene(nest(9, '... on Scene { ...Rest }'))} fragment Rest on Scene { ${nest(6, 'id')} }`;
    expect(await ask(query)).toMatchObject(refused('QUERY_TOO_DEEP', '17 levels'));
  });

  test('holds on the command line too', async () => {
    const { status, stdout } = await cutscenes(['query', inScene(nest(14, '__typename'))], { db });
    expect([status, JSON.parse(stdout).errors[0].extensions.code]).toEqual([1, 'QUERY_TOO_DEEP']);
  });

  test('too great to parse is refused', async () => {
    expect(await ask('{a'.repeat(50_000))).toMatchObject(refused('QUERY_TOO_DEEP'));
  });
});

describe('cost', () => {
  const cube = (
    size,
  ) => `scenes(first: ${size}) { nodes { collection { scenes(first: ${size}) { nodes { collection {
    scenes(first: ${size}) { nodes { ${times(10, (index) => `id${index}: id`)} } } } } } } } }`;
  const TOO_COSTLY = refused('QUERY_TOO_COSTLY', 'limit is 1,000,000');

  test.each([
    ['written sizes', `{ ${cube(500)} }`],
    ['a variable', `query ($n: Int) { ${cube('$n')} }`, { n: 500 }],
    ["a variable's default", `query ($n: Int = 500) { ${cube('$n')} }`],
    ['a null over a small default', `query ($n: Int = 1) { ${cube('$n')} }`, { n: null }],
    ['a variable left out', `query ($n: Int) { ${cube('$n')} }`],
    [
      'a variable in a fragment',
      `query ($n: Int) { ...All } fragment All on Query { ${cube('$n')} }`,
      { n: 500 },
    ],
    ['aliases', `{ ${times(20, (index) => `a${index}: ${cube(20)}`)} }`],
    ['a negative size beside a large one', `{ a: ${cube(-500)} b: ${cube(500)} }`],
    ['searches', `{ ${times(300, (index) => `a${index}: search(text: "a") { title }`)} }`],
    [
      'introspection',
      `{ __schema { types { ${times(40, (index) => `a${index}: fields { ${times(30, (inner) => `b${inner}: name`)} }`)} } } }`,
    ],
  ])('sees %s', async (_, query, variables = undefined) => {
    expect(await ask(query, variables)).toMatchObject(TOO_COSTLY);
  });

  test('is measured anew for each set of variables', async () => {
    const query = `query ($n: Int = 500) { ${cube('$n')} }`;
    expect(await ask(query, { n: 2 })).toMatchObject(ADMITTED);
    expect(await ask(query, { n: 400 })).toMatchObject(TOO_COSTLY);
  });

  test('admits the fullest introspection query', async () => {
    const everything = {
      specifiedByUrl: true,
      directiveIsRepeatable: true,
      schemaDescription: true,
      inputValueDeprecation: true,
      oneOf: true,
    };
    const { data } = await ask(getIntrospectionQuery(everything));
    expect(buildClientSchema(data).getType('SceneEdit').isOneOf).toBe(true);
  });

  test('admits a full page of scenes with cast and subtitles, and 200 scenes by name', async () => {
    const fields =
      'id description cast { model { name } animations { name } } subtitles { startMs durationMs key text }';
    expect(await ask(`{ scenes(first: 500) { nodes { ${fields} } } }`)).toMatchObject(ADMITTED);
    const each = times(
      200,
      (index) => `s${index}: scene(id: "sa/s${index}") { id revisions(first: 1) { number } }`,
    );
    expect(await ask(`{ ${each} }`)).toMatchObject(ADMITTED);
  });
});

describe('a document that would keep validation busy', () => {
  const doubling = times(
    60,
    (index) =>
      `fragment F${index} on __Type { name ${index < 59 ? `...F${index + 1} ...F${index + 1}` : ''} }`,
  );
  const circle = times(
    20,
    (index) => `fragment F${index} on __Type { ${times(20, (other) => `...F${other}`)} }`,
  );

  test.each([
    ['fragments that double', `{ __schema { types { ...F0 } } } ${doubling}`, 'QUERY_TOO_LARGE'],
    ['fragments in circles', `{ __schema { types { ...F0 } } } ${circle}`, 'GRAPHQL_VALIDATION_FAILED'],
    ['50,000 fields', `{ ${'flags '.repeat(50_000)} }`, 'QUERY_TOO_LARGE'],
    ['50,000 arguments', `{ scene(${'id: 1 '.repeat(50_000)}) { id } }`, 'QUERY_TOO_LARGE'],
    ['a million lines', `${'\n'.repeat(1_000_000)}{ nope }`, 'QUERY_TOO_LARGE'],
  ])('is refused: %s', async (_, query, code) => {
    expect(await ask(query)).toMatchObject(refused(code));
  });
});

describe('the stated limits', () => {
  test('a page of 500', async () => {
    const query = 'query ($n: Int) { scenes(first: $n) { nodes { id } } }';
    expect(await ask(query, { n: 500 })).toMatchObject(ADMITTED);
    expect(await ask(query, { n: 501 })).toMatchObject({
      code: 'PAGE_SIZE',
      message: expect.stringContaining('500'),
    });
  });

  test('1,000 edits or clips a call', async () => {
    const edit =
      'mutation ($edits: [SceneEdit!]!) { result: sceneEdit(id: "demo-sa/dock1a", edits: $edits, dryRun: true) { userErrors { message } } }';
    const split =
      'mutation ($clips: [ClipInput!]!) { result: animationSetSplit(input: { fileId: "demo-x/robot.x", clips: $clips }) { userErrors { message } } }';
    const edits = (length) => Array.from({ length }, () => ({ subtitlesShift: { byMs: 1 } }));
    const clips = Array.from({ length: 1001 }, (_, index) => ({ name: `c${index}`, from: 0, to: 1 }));
    const named = [{ message: expect.stringMatching(/1,?000/) }];
    expect((await ask(edit, { edits: edits(1000) })).data.result.userErrors).toEqual([]);
    expect((await ask(edit, { edits: edits(1001) })).data.result.userErrors).toEqual(named);
    expect((await ask(split, { clips })).data.result.userErrors).toEqual(named);
  });

  test('a request body of 64 MB, which is refused before it is sent', async () => {
    const response = await send(`${server.url}/graphql`, {
      body: '{',
      headers: { 'content-length': 64 * MB + 1 },
    });
    expect(response).toMatchObject({
      status: 413,
      code: 'TOO_LARGE',
      message: expect.stringContaining('64 MB'),
    });
  });

  test('a client that sends all of a larger body before it listens gets the message too', async () => {
    const socket = connect(Number(new URL(server.url).port), '127.0.0.1').pause();
    const head = `POST /graphql HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\ncontent-type: application/json\r\ncontent-length: ${65 * MB}\r\n\r\n`;
    await new Promise((resolve, reject) =>
      socket.on('error', reject).write(head + ' '.repeat(65 * MB), resolve),
    );
    expect(await text(socket)).toMatch(/413[^]*64 MB/);
  });

  test('a document of 3,000 fields', async () => {
    const fields = (length) => `{ ${times(length, (index) => `a${index}: __typename`)} }`;
    expect(await ask(fields(3000))).toMatchObject(ADMITTED);
    expect(await ask(fields(3001))).toMatchObject(refused('QUERY_TOO_LARGE'));
  });

  test('a body within that size but of too many values', async () => {
    const body = `{"query":"{ __typename }","variables":{"a":[${'{},'.repeat(10_000_000)}{}]}}`;
    expect(await send(`${server.url}/graphql`, { body })).toMatchObject({ status: 413, code: 'TOO_LARGE' });
    expect(await ask('{ __typename }')).toMatchObject(ADMITTED);
  });
});
