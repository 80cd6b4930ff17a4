import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startServer } from '../support/cli.js';
import { playerCatalog } from './player-catalog.js';

let server;
beforeAll(async () => (server = await startServer({ db: await playerCatalog() })));
afterAll(() => server.stop());

const read = async (path) => (await fetch(`${server.url}/${path}`)).text();
const storyboardOf = async (id) =>
  /<section[^>]* id="storyboard">.*?<\/section>/s.exec(await read(`scenes/${id}.html`))[0];

test('a storyboard holds its lines in every language', async () => {
  expect(await storyboardOf('sa/pair')).toMatch(/"american".*Hello there\..*Goodbye\./s);
  expect(await storyboardOf('sa/pair')).toMatch(/"french".*Bonjour\./s);
});

test('a line that is spoken with no camera is in the storyboard too', async () => {
  const { scene } = await server.query('{ scene(id: "iv/ferry_1") { subtitles { key } } }');
  const board = await storyboardOf('iv/ferry_1');
  expect(Array.from(board.matchAll(/FER1_\w+/g), ([key]) => key)).toEqual(
    scene.subtitles.map(({ key }) => key),
  );
  expect(board).toMatch(/Shot 1<.*FER1_P1_4.*No camera<.*FER1_P1_5/s);
});

test('a storyboard and its stills say when the animations are missing', async () => {
  expect(await storyboardOf('sa/bare')).toContain('bare.ifp has not been imported');
  expect(await read('stills/sa/bare/1.svg')).toContain('Animations are missing');
  expect((await storyboardOf('sa/pair')) + (await read('stills/sa/pair/1.svg'))).not.toContain('missing');
});

test("a mission's length says how many of its scenes are of unknown length", async () => {
  expect(await read('missions/sa/errand.html')).toContain('<dd>0:04 + 1 unknown</dd>');
});

test('the list of missions marks those that lack files', async () => {
  const rows = (await read('missions.html'))
    .split('<li>')
    .map((row) => row.split('</li>')[0].replace(/<.*?>/g, ''));
  expect(rows).toEqual(
    expect.arrayContaining(['Errand 2 1 with no files', 'Favour 1 ', 'Rumour 1 no files']),
  );
});
