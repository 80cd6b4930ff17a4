import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startServer } from '../support/cli.js';
import { buildImgV1, buildImgV2 } from '../support/img-builder.js';
import {
  classicCut,
  entriesOf,
  gta4Cuts,
  SAN_ANDREAS_CUTS,
  VICE_CITY_CUTS,
} from '../support/made-up-games.js';
import { shippedIn } from '../support/workbench.js';
import { tempDb, tempFolder } from '../support/temp.js';

const archive = buildImgV2(
  entriesOf({ ...SAN_ANDREAS_CUTS, 'empty.bin': '', 'large.bin': Buffer.alloc(1 << 20, 7) }),
);
const viceCity = buildImgV1(entriesOf(VICE_CITY_CUTS));
let server;

beforeAll(async () => {
  const folder = tempFolder({
    'sa/cuts.img': archive,
    'sa/сцена.cut': classicCut(),
    'vc/cuts.img': viceCity.img,
    'vc/cuts.dir': viceCity.dir,
    'iv/cuts.img': gta4Cuts('dock_a'),
  });
  server = await startServer({ db: tempDb(), args: [folder] });
});
afterAll(() => server.stop());

async function download(url) {
  const response = await fetch(url);
  const bytes = Buffer.from(await response.arrayBuffer());
  return { status: response.status, headers: Object.fromEntries(response.headers), bytes };
}
const unzipped = ({ bytes }) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, content]) => [path, Buffer.from(content)]));
const urlsOf = async (name) =>
  (await server.query(`{ collection(name: "${name}") { archiveUrl modUrl(name: "My Mod") } }`)).collection;

test('a file downloads under its own name', async () => {
  const { scene } = await server.query('{ scene(id: "sa/сцена") { files { url } } }');
  const { headers, bytes } = await download(scene.files[0].url);
  expect(bytes).toEqual(classicCut());
  expect(decodeURIComponent(headers['content-disposition'])).toContain("UTF-8''сцена.cut");
});

test('a name that no archive can hold is refused before any byte is sent, and the rest then downloads', async () => {
  const { archiveUrl } = await urlsOf('sa');
  const refusal = await download(archiveUrl);
  expect([refusal.status, String(refusal.bytes)]).toEqual([400, expect.stringContaining('сцена.cut')]);
  await server.query('mutation { sceneDelete(id: "sa/сцена") { userErrors { code } } }');

  const { headers, bytes } = await download(archiveUrl);
  expect(headers).toMatchObject({
    'content-disposition': 'attachment; filename=cuts.img',
    'content-length': String(archive.length),
  });
  expect(bytes.equals(archive)).toBe(true);

  await server.query(
    'mutation { sceneEdit(id: "sa/prolog1", edits: [{ subtitlesShift: { byMs: 1 } }]) { diff } }',
  );
  const mod = await download((await urlsOf('sa')).modUrl);
  expect(mod.headers).toMatchObject({
    'content-disposition': 'attachment; filename="My Mod.zip"',
    'transfer-encoding': 'chunked',
  });
  expect(shippedIn(unzipped(mod))).toEqual(['modloader/My Mod/anim/cuts.img']);
  expect(unzipped(mod)['modloader/My Mod/anim/cuts.img']).toHaveLength(archive.length);
  const source = await download(`${server.url}/downloads/sa/source?name=My+Mod`);
  expect(source.headers['content-disposition']).toBe('attachment; filename="My Mod-source.zip"');
});

test('a version 1 archive comes zipped with its directory', async () => {
  const { archiveUrl, modUrl } = await urlsOf('vc');
  expect([unzipped(await download(archiveUrl)), modUrl]).toEqual([
    { 'cuts.img': viceCity.img, 'cuts.dir': viceCity.dir },
    null,
  ]);
});

test('GTA IV offers a mod once something is edited, and never an archive', async () => {
  expect(await urlsOf('iv')).toEqual({ archiveUrl: null, modUrl: null });
  await server.query(
    'mutation { sceneEdit(id: "iv/dock_a", edits: [{ subtitleRemove: { index: 0 } }]) { diff } }',
  );
  const { archiveUrl, modUrl } = await urlsOf('iv');
  expect([archiveUrl, shippedIn(unzipped(await download(modUrl)))]).toEqual([
    null,
    ['update/My Mod/IV/My Mod.img'],
  ]);
});

test("a collection's files and its list download too", async () => {
  const files = unzipped(await download(`${server.url}/downloads/vc/files`));
  expect(Object.keys(files)).toEqual(['law_1a.dat', 'law_1a.ifp']);
  expect(String((await download(`${server.url}/downloads/vc/list`)).bytes)).toBe(
    '\uFEFFname,description,mission\r\nlaw_1a,,The Party\r\n',
  );
});

test.each([
  ['downloads/iv/img', 400, 'WRONG_GAME'],
  ['downloads/sa/mod?name=..', 400, 'INVALID_VALUE'],
  ['downloads/nope/img', 404, 'NOT_FOUND'],
  ['downloads/sa/rar', 404, 'NOT_FOUND'],
  [`files/${'0'.repeat(64)}/a.cut`, 404, 'NOT_FOUND'],
])('%s is answered with %i %s', async (path, status, code) => {
  const response = await download(`${server.url}/${path}`);
  expect([response.status, JSON.parse(String(response.bytes)).errors[0].extensions.code]).toEqual([
    status,
    code,
  ]);
});
