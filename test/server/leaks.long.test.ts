import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { startServer } from '../support/cli.js';
import { send } from '../support/http.js';
import { classicScene } from '../support/made-up-games.js';
import { cubeDff } from '../support/model-builder.js';
import { moddedGame } from '../support/modded-game.js';
import { opened, tempFolder } from '../support/temp.js';
import { filesBelow } from '../support/workbench.js';

// All that is not the game's has "secret" in it.
async function withSecrets() {
  const bench = await moddedGame('secret', 'secret-gone');
  const files = { ...classicScene('secret1', { models: ['csplay', 'cssecret'] }), 'secret2.dff': cubeDff() };
  await bench.add(files, { into: 'secret' });
  await bench.add({ 'secret.x': 'xof 0303txt 0032\nAnimationSet Secret {\n}\n' });
  await bench.mutate('sceneDelete(id: "secret/intro1a")');
  await bench.say('secret', 'PRO_01', 'A secret line.');
  for (const mod of ['secret', 'secret-gone']) {
    await bench.mutate(
      `sceneDescribe(id: "${mod}/prolog1", description: "${mod} plot", mission: "${mod} job")`,
    );
    await bench.mutate(`modelDescribe(collection: "${mod}", model: "csplay", character: "${mod} agent")`);
    await bench.mutate(`speakerSet(collection: "${mod}", key: "PRO_01", speaker: "${mod} voice")`);
  }
  await bench.mutate('collectionRemove(collection: "secret-gone")');
  return bench;
}

const EVERYTHING = `{
  collections { name } removedCollections { name } deletedScenes
  scenes(filter: { hasFiles: true }) { nodes { id description mission cast { character } subtitles { speaker text } } }
  models(includeUnused: true) { nodes { name sceneCount wikiText coStars { model { name } } roles { character } } }
  animationFiles { nodes { id } } animationSets { nodes { name } }
  search(text: "secret") { title } changes { nodes { title collections changed { id changes } } }
  noteHistory(collection: "sa", fields: [SCENE_MISSION, LINE_SPEAKER], subjects: ["prolog1", "pro_01"]) { after }
}`;
const FILES =
  '{ scene(id: "sa/prolog1") { stageUrl files { sha256 url text base64 } } collection(name: "sa") { archiveUrl } }';

async function serve({ db }, ...args) {
  const server = await startServer({ db, args: ['--allow-host', 'wiki.example', ...args] });
  opened.push({ close: () => server.stop() });
  const ask = (query, headers?) => send(`${server.url}/graphql`, { json: { query }, headers });
  return { ask, get: (path, headers?) => send(server.url + path, { headers }) };
}

test("a mod's notes are its own, and neither the site nor the wiki of the game tells of a mod", async () => {
  const { run, seen } = await withSecrets();
  expect(
    await seen('secret/prolog1', 'description mission cast { character } subtitles { speaker }'),
  ).toEqual({
    description: 'secret plot',
    mission: 'secret job',
    cast: [{ character: 'secret agent' }, { character: null }],
    subtitles: [{ speaker: 'secret voice' }, { speaker: null }],
  });

  const out = tempFolder();
  expect((await run('site', '--out', join(out, 'site'))).stderr).toContain('Left out: secret, x.');
  await run('wiki', 'sa', '--all', '--out', join(out, 'wiki'));
  await run('wiki', 'model:csplay', '--out', join(out, 'model.txt'));
  const pages = Object.entries(filesBelow(out)).filter(
    ([path]) => !/\.(js|css)$/.test(path) || path.includes('search-index'),
  );
  expect(pages.filter(([path, bytes]) => /secret/i.test(path + bytes)).map(([path]) => path)).toEqual([]);
  expect(pages.map(([path]) => path)).toEqual(
    expect.arrayContaining(['model.txt', 'site/scenes/sa/prolog1.html']),
  );

  const backup = join(out, 'backup.db');
  await run('backup', '--out', backup, '--without-removed');
  expect(['secret plot', 'secret-gone'].map((text) => readFileSync(backup).includes(text))).toEqual([
    true,
    false,
  ]);
});

test('a server that others can reach shows the games alone and none of their files, but all to the token', async () => {
  const bench = await withSecrets();
  const { ask, get } = await serve(bench, '--token', 'sesame');
  const owner = await ask(EVERYTHING, { authorization: 'Bearer sesame' });
  for (const [field, value] of Object.entries(owner.data))
    expect([field, /secret/i.test(JSON.stringify(value))]).toEqual([field, field !== 'noteHistory']);
  const { body, data } = await ask(EVERYTHING, {
    authorization: 'Bearer guess',
    cookie: 'cutscenes-view=guess',
  });
  expect(data.collections).toEqual([{ name: 'sa' }]);
  expect(body).not.toMatch(/secret/i);
  for (const path of ['/', '/scenes/sa/prolog1.html', '/models/csplay.html', '/collections/sa.html'])
    expect(await get(path)).toMatchObject({ status: 200, body: expect.not.stringMatching(/secret/i) });
  expect((await ask('{ lines(ids: ["secret"]) { name } }')).code).toBe('NOT_FOUND');

  const { scene, collection } = (await ask(FILES)).data;
  expect([scene.stageUrl, collection.archiveUrl, scene.files[0]]).toMatchObject([
    null,
    null,
    { url: null, text: null, base64: null },
  ]);
  const tried = `{ modelFit(file: { name: "csplay.dff", base64: "${cubeDff().toString('base64')}" }) {
    scenes { scene { id } } stage(scene: "sa/prolog1") } }`;
  expect((await ask(tried)).data.modelFit).toEqual({
    scenes: [{ scene: { id: 'sa/intro1a' } }, { scene: { id: 'sa/prolog1' } }],
    stage: null,
  });
  const routes = [
    `/files/${scene.files[0].sha256}/a.cut`,
    '/texts/sa/1/american.gxt',
    '/downloads/sa/img',
    '/stages/scenes/sa/prolog1',
  ];
  const cookie = owner.headers['set-cookie'][0].split(';')[0];
  for (const path of routes)
    expect([(await get(path, { cookie })).status, (await get(path)).code]).toEqual([200, 'FILES_NOT_SHARED']);
  expect([(await get('/edit/access')).status, (await get('/edit/access', { cookie })).status]).toEqual([
    401, 204,
  ]);
  expect((await ask('mutation { changeUndo(number: 1) { __typename } }', { cookie })).status).toBe(401);

  await bench.mutate('collectionCreate(name: "secret-later")');
  expect((await ask(EVERYTHING)).body).not.toMatch(/secret/i);
});

test('--with-files hands out the files of what is shown, and --collection shows a mod', async () => {
  const bench = await withSecrets();
  const [{ sha256 }] = (await bench.scene('secret/secret1', 'files { sha256 }')).files;
  const routes = [
    '/downloads/sa/img',
    '/downloads/secret/mod',
    `/files/${sha256}/a.cut`,
    '/texts/secret/1/american.gxt',
    '/stages/scenes/secret/secret1',
  ];
  const statuses = ({ get }) => Promise.all(routes.map(async (path) => (await get(path)).status));
  expect(await statuses(await serve(bench, '--with-files'))).toEqual([200, 404, 404, 404, 404]);
  expect(await statuses(await serve(bench, '--with-files', '--collection', 'sa,Secret'))).toEqual(
    Array(5).fill(200),
  );
});
