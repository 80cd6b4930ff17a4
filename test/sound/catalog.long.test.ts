import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { convertSound } from '../../src/kinds/sound-codecs.js';
import { startServer } from '../support/cli.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { classicScene, gta3Game, gta4Game, sanAndreasGame, withPaths } from '../support/made-up-games.js';
import { describeFfmpeg, heardByFfmpeg, packedAudio, toneWav, trackInPacks } from '../support/sound.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';

const [INTRO1A, PROLOG1] = [703, 706];
const ogg = {};
beforeAll(async () => {
  for (const seconds of [1, 2, 3]) ogg[seconds] = Buffer.from(await convertSound(toneWav(seconds), 'ogg'));
});

const inAudio = (files) => withPaths(files, (path) => `audio/${path}`);
const audioOf = (mod, name = 'dub') => withPaths(mod, (path) => path.replace(`modloader/${name}/audio/`, ''));

async function benchWith(files, game = 'sa') {
  const bench = await workbench();
  const folder = tempFolder(files);
  await bench.catalog.import([folder]);
  await bench.mutate(`collectionCreate(name: "dub", game: "${game}")`);
  const soundOf = async (id) =>
    (await bench.query(`{ scene(id: "${id}", inherited: true) { sound { durationMs } soundProblem } }`))
      .scene;
  return {
    ...bench,
    folder,
    soundOf,
    seconds: async (id) => (await soundOf(id)).sound?.durationMs / 1000,
    async give(id, bytes) {
      const call = `soundImport(id: "${id}", file: { name: "voice.wav", base64: "${bytes.toString('base64')}" })`;
      return (await bench.mutate(call, 'warnings { code }')).warnings.map(({ code }) => code);
    },
  };
}
const sanAndreas = () =>
  benchWith({ ...sanAndreasGame(), ...inAudio(packedAudio({ [INTRO1A]: ogg[1], [PROLOG1]: ogg[2] })) });

test("a track is served from the game's folder, whole and in ranges, and says why when it is not there", async () => {
  const { db, folder, soundOf, exported, scene } = await sanAndreas();
  expect(await scene('sa/prolog1', 'sound { durationMs url }')).toEqual({
    sound: { durationMs: 2000, url: null },
  });
  expect(await exported('dub', 'sound')).toEqual({ 'intro1a.ogg': ogg[1], 'prolog1.ogg': ogg[2] });

  const server = await startServer({ db });
  const { url } = (await server.query('{ scene(id: "sa/prolog1") { sound { url } } }')).scene.sound;
  const get = async (headers) => {
    const response = await fetch(url, { headers });
    return [
      response.status,
      response.headers.get('content-range'),
      Buffer.from(await response.arrayBuffer()),
    ];
  };
  const size = ogg[2].length;
  expect(await get({})).toEqual([200, null, ogg[2]]);
  expect(await get({ range: 'bytes=5-9' })).toEqual([206, `bytes 5-9/${size}`, ogg[2].subarray(5, 10)]);
  expect(await get({ range: 'bytes=-3' })).toEqual([
    206,
    `bytes ${size - 3}-${size - 1}/${size}`,
    ogg[2].subarray(-3),
  ]);
  expect((await get({ range: 'bytes=5-9', 'if-range': '"older"' }))[0]).toBe(200);
  expect((await get({ range: `bytes=${size}-` })).slice(0, 2)).toEqual([416, `bytes */${size}`]);

  writeFileSync(join(folder, 'audio/streams/CUTSCENE'), 'shrunk');
  expect(await soundOf('dub/prolog1')).toEqual({
    sound: null,
    soundProblem: 'audio/streams/cutscene: TrakLkup.dat places the track past the end of this pack.',
  });
  expect((await get({}))[0]).toBe(404);
  rmSync(folder, { recursive: true });
  expect((await soundOf('sa/prolog1')).soundProblem).toContain('Import the game again');
  await server.stop();
});

describeFfmpeg('a dub of San Andreas', () => {
  test('is converted by the command, and shipped as a small pack with the two index files', async () => {
    const { run, exported, folder, seconds } = await sanAndreas();
    const voice = join(tempFolder({ 'voice.wav': toneWav(3, { channels: 2 }) }), 'voice.wav');
    const { status, stdout, stderr } = await run('sound', 'import', voice, '--scene', 'dub/prolog1');
    expect([status, stdout + stderr]).toEqual([
      0,
      expect.stringContaining('The track lasts 3.00 s, and the scene 10.00 s.'),
    ]);
    expect([await seconds('dub/prolog1'), await seconds('sa/prolog1')]).toEqual([3, 2]);

    rmSync(folder, { recursive: true });
    const mod = await exported('dub', 'mod');
    const audio = { ...packedAudio({ [INTRO1A]: ogg[1], [PROLOG1]: ogg[2] }), ...audioOf(mod) };
    expect(heardByFfmpeg(trackInPacks(audio, PROLOG1))).toMatchObject({
      seconds: expect.closeTo(3, 1),
      channels: [{ hertz: 440 }, { hertz: 880 }],
    });
    expect(trackInPacks(audio, INTRO1A)).toEqual(ogg[1]);
    expect(Object.keys(mod).filter((path) => /audio|anim/.test(path))).toEqual(
      ['CONFIG/StrmPaks.dat', 'CONFIG/TrakLkup.dat', 'streams/DUB_'].map((end) =>
        expect.stringContaining(`modloader/dub/audio/${end}`),
      ),
    );
    expect(mod['INSTALL.txt'].toString()).toContain('conflicts with radio mods');
  });
});

test('a track is a change like any other', async () => {
  const { give, run, seconds, exported, add, mutate, attempt } = await sanAndreas();
  await give('dub/prolog1', ogg[3]);
  expect((await run('diff', 'sa', 'dub')).stdout).toContain('prolog1.ogg');
  const [mod, source] = [await exported('dub', 'mod'), await exported('dub', 'source')];
  expect(source['sound/prolog1.ogg']).toEqual(ogg[3]);
  for (const [into, files] of Object.entries({ a: mod, b: source })) {
    expect(await add(files, { into: 'dub' })).toMatchObject({ changed: 0 });
    await add(files, { into });
    expect((await exported(into, 'source'))['sound/prolog1.ogg']).toEqual(ogg[3]);
  }

  await mutate('soundRemove(id: "a/prolog1")');
  await give('a/intro1a', ogg[2]);
  await mutate('collectionMerge(a: "dub", b: "a", into: "both")');
  expect([await seconds('both/prolog1'), await seconds('both/intro1a')]).toEqual([3, 2]);
  await give('b/prolog1', ogg[1]);
  expect((await attempt('collectionMerge(a: "dub", b: "b", into: "clash")')).userErrors).toMatchObject([
    { code: 'MERGE_CONFLICT' },
  ]);
  await run('undo');
  expect(await seconds('b/prolog1')).toBe(3);

  const damaged = Buffer.from(ogg[3]).fill(0, 4000, 4100);
  await add({ ...source, 'sound/prolog1.ogg': damaged }, { into: 'hurt' });
  await expect(exported('hurt', 'mod')).rejects.toThrow('It is damaged');
  await expect(give('dub/prolog1', damaged)).rejects.toThrow('voice.wav: It is damaged');
});

test("--into starts a mod with a track, which then counts among its scene's changes", async () => {
  const { run, seconds, exported, query } = await sanAndreas();
  const voice = join(tempFolder({ 'voice.ogg': ogg[3] }), 'voice.ogg');
  expect(await run('sound', 'import', voice, '--scene', 'sa/prolog1', '--into', 'new')).toMatchObject({
    status: 0,
  });
  expect([await seconds('new/prolog1'), await seconds('sa/prolog1')]).toEqual([3, 2]);
  const told = async (scene) =>
    [await run('diff', `sa/${scene}`, `new/${scene}`), await run('log', `new/${scene}`)].map(({ stdout }) =>
      stdout.includes('prolog1.ogg'),
    );
  expect([await told('prolog1'), await told('intro1a')]).toEqual([
    [true, true],
    [false, false],
  ]);
  expect((await exported('new', 'mod'))['CHANGES.txt'].toString()).toContain(
    'prolog1: the scene has a new track',
  );
  const { changes } = await query(
    '{ changes(collection: "new", scene: "prolog1") { nodes { inWords(scene: "prolog1") { lines } } } }',
  );
  expect(changes.nodes).toEqual([{ inWords: { lines: ['the scene has a new track'] } }]);
});

test('a track follows its scene when that is copied, renamed, deleted, dropped and restored', async () => {
  const { give, seconds, mutate, run, exported } = await sanAndreas();
  const warned = async (call) => (await mutate(call, 'warnings { code }')).warnings.map(({ code }) => code);
  await give('dub/prolog1', ogg[3]);
  await mutate('sceneCopy(id: "dub/prolog1", collection: "other")');
  expect(await warned('sceneCopy(id: "dub/prolog1", collection: "dub", name: "mine")')).toContain(
    'SOUND_BY_SCRIPT',
  );
  expect([await seconds('other/prolog1'), await seconds('dub/mine'), await seconds('dub/prolog1')]).toEqual([
    3, 3, 3,
  ]);

  await give('dub/mine', toneWav(1));
  await mutate('sceneRename(id: "dub/mine", name: "prolog2")');
  const tracks = async () =>
    Object.keys(await exported('dub', 'source')).filter((path) => path.startsWith('sound/'));
  expect([await tracks(), await seconds('dub/prolog2')]).toEqual([
    ['sound/prolog1.ogg', 'sound/prolog2.ogg'],
    1,
  ]);
  await run('undo');
  await run('remove', 'dub/mine');
  expect(await tracks()).toEqual(['sound/prolog1.ogg']);
  await run('remove', '--undo', 'dub/mine');
  expect(await tracks()).toEqual(['sound/mine.wav', 'sound/prolog1.ogg']);
  expect(await warned('sceneRename(id: "dub/mine", name: "prolog1", replace: true)')).toContain(
    'SOUND_LEFT_BEHIND',
  );
  expect(await seconds('dub/prolog1')).toBe(3);

  await run('remove', '--drop', 'other/prolog1');
  expect(await seconds('other/prolog1')).toBe(2);
  await mutate('sceneRestore(id: "other/prolog1")');
  expect(await seconds('other/prolog1')).toBe(3);
});

test("a new scene's track never passes to another scene unnoticed", async () => {
  const { give, mutate, run, soundOf, seconds, exported } = await sanAndreas();
  const make = (call) => mutate(call, 'change { number } warnings { code }');
  await make('sceneCopy(id: "sa/prolog1", collection: "dub", name: "first")');
  const { change: renamed } = await make('sceneRename(id: "dub/first", name: "mine")');
  await give('dub/mine', toneWav(1));
  expect((await run('undo', String(renamed.number))).stderr).toContain('the track of "mine"');
  const { change: last } = await make('sceneRename(id: "dub/mine", name: "last")');
  expect((await run('undo', String(last.number - 1))).stderr).toContain('the name of mine.wav');
  await run('undo');
  const { change: second } = await make('sceneCopy(id: "sa/intro1a", collection: "other", name: "mine")');
  await give('other/mine', ogg[2]);
  expect((await run('undo', String(second.number))).stderr).toContain('the track of "mine"');

  await run('merge', 'dub', 'other', '--into', 'theirs', '--prefer', 'other');
  expect(await seconds('theirs/mine')).toBe(2);
  await run('undo');
  await run('remove', 'other/mine.ogg');
  await run('merge', 'dub', 'other', '--into', 'silent', '--prefer', 'other');
  await run('merge', 'dub', 'other', '--into', 'ours', '--prefer', 'dub');
  expect([(await soundOf('silent/mine')).sound, await seconds('ours/mine')]).toEqual([null, 1]);

  const source = tempFolder(await exported('dub', 'source'));
  rmSync(join(source, 'scenes'), { recursive: true });
  await run('import', source, '--into', 'dub');
  const { warnings } = await make(
    'sceneCreate(input: { collection: "dub", name: "mine", durationMs: 1000 })',
  );
  expect(warnings).toContainEqual({ code: 'SOUND_FOUND' });
});

test("a dub that was copied over the game's files does not become the game's", async () => {
  const { give, exported, folder, catalog, add } = await sanAndreas();
  const original = await exported('sa/prolog1', 'sound');
  await give('dub/prolog1', ogg[3]);
  const mod = await exported('dub', 'mod');
  cpSync(join(tempFolder(mod), 'modloader/dub/audio'), join(folder, 'audio'), { recursive: true });
  expect((await catalog.import([folder])).diagnostics).toContainEqual(
    expect.objectContaining({ code: 'MOD_IN_GAME' }),
  );
  expect(await exported('dub', 'mod')).toEqual(mod);
  expect(await exported('sa/prolog1', 'sound')).toEqual(original);
  expect((await add(mod, { into: 'back' })).otherFiles).toEqual({ track: 1 });
});

test('recordings that came in as plain files are said not to be played', async () => {
  const { add, run } = await sanAndreas();
  await add({ 'Prolog1.wav': toneWav(1), 'horn.wav': toneWav(1) }, { into: 'dub' });
  const { stderr } = await run('export', 'dub', '--as', 'mod', '--out', tempFolder());
  expect(stderr.match(/\S+: warning SOUND_NOT_SHIPPED/g)).toEqual(['Prolog1.wav: warning SOUND_NOT_SHIPPED']);
});

test('scenes that share a track are named, and a scene that the game has none for only listens', async () => {
  const { add, give, seconds, exported } = await sanAndreas();
  await add({ ...classicScene('date1a'), ...classicScene('date3a') }, { into: 'sa' });
  expect(await give('dub/date3a', ogg[1])).toEqual(['SOUND_LENGTH', 'SOUND_SHARED']);
  expect(await seconds('dub/date1a')).toBe(1);

  await add(gta4Game());
  await add({ 'readme.txt': 'A mod' }, { into: 'listen', game: 'iv' });
  await give('listen/dock_a', ogg[1]);
  expect(await give('listen/dock_a', toneWav(10))).toEqual(['SOUND_NOT_SHIPPED']);
  expect(Object.keys(await exported('listen/dock_a', 'sound'))).toEqual(['dock_a.wav']);
  expect(Object.keys(await exported('listen', 'mod')).filter((path) => path.includes('dock_a'))).toEqual([]);
});

test('a mod with a rebuilt CUTSCENE plays its tracks, keeps its files, and can be dubbed further', async () => {
  const { add, give, seconds, exported, query, mutate } = await sanAndreas();
  const { 'CONFIG/StrmPaks.dat': _, ...rebuilt } = packedAudio({ [INTRO1A]: ogg[3], [PROLOG1]: ogg[2] });
  await add({ ...inAudio(rebuilt), 'cleo/sounds/intro1a.mp3': 'no track' }, { into: 'dub' });
  const isOwn = async (id) =>
    (await query(`{ scene(id: "${id}", inherited: true) { sound { isOwn } } }`)).scene.sound.isOwn;
  expect([await seconds('dub/intro1a'), await isOwn('dub/intro1a'), await isOwn('dub/prolog1')]).toEqual([
    3,
    true,
    false,
  ]);
  expect(audioOf(await exported('dub', 'mod'))).toMatchObject(rebuilt);
  await add(await exported('dub', 'source'), { into: 'copy' });
  expect(await seconds('copy/intro1a')).toBe(3);

  await give('dub/prolog1', ogg[1]);
  const audio = audioOf(await exported('dub', 'mod'));
  expect([trackInPacks(audio, INTRO1A), trackInPacks(audio, PROLOG1)]).toEqual([ogg[3], ogg[1]]);
  await give('dub/intro1a', ogg[1]);
  await mutate('soundRemove(id: "dub/intro1a")');
  expect(await seconds('dub/intro1a')).toBe(3);
});

test('III takes an MP3 or ADPCM by the scene, and its note says where to copy them', async () => {
  const stock = Buffer.from(await convertSound(toneWav(2), 'wav'));
  const { give, exported, seconds, add, soundOf } = await benchWith(
    { ...gta3Game(), 'Audio/A1_SSO.WAV': stock, 'Audio/HEAD.wav': stock },
    'gta3',
  );
  await add({ 'a1_ss0.dat': classicScene('a')['a.dat'] }, { into: 'gta3' });
  expect(await seconds('gta3/a1_ss0')).toBeCloseTo(2, 1);
  expect((await soundOf('gta3/d4_gta')).soundProblem).toBe("The game's folder has no audio/d4_gta.mp3.");
  for (const scene of ['a1_ss0', 'd4_gta']) await give(`dub/${scene}`, ogg[1]);
  const mod = await exported('dub', 'mod');
  expect([audioOf(mod)['a1_sso.wav'].readUInt16LE(20), audioOf(mod)['d4_gta.mp3'][0]]).toEqual([0x11, 0xff]);
  expect(mod['INSTALL.txt'].toString()).toMatch(
    /into the game's "audio" folder[^]*modloader\\dub\\audio\\d4_gta\.mp3/,
  );
  await add(mod, { into: 'again' });
  expect(await seconds('again/a1_ss0')).toBeCloseTo(1, 1);
});

test("a server that others can reach gives sound only with --with-files, and then no mod's", async () => {
  const { db, give } = await sanAndreas();
  await give('dub/prolog1', ogg[3]);
  const answers = async (...args) => {
    const server = await startServer({ db, args: ['--allow-host', 'wiki.example', ...args] });
    const { sound } = (await server.query('{ scene(id: "sa/prolog1") { sound { url } } }')).scene;
    const paths = ['sounds/sa/prolog1', 'downloads/sa/sound', 'sounds/dub/prolog1'];
    const statuses = await Promise.all(
      paths.map(async (path) => (await fetch(`${server.url}/${path}`, { method: 'HEAD' })).status),
    );
    await server.stop();
    return [sound.url !== null, ...statuses];
  };
  expect(await answers()).toEqual([false, 403, 403, 403]);
  expect(await answers('--with-files')).toEqual([true, 200, 200, 404]);
});

// Every Ogg file starts with these bytes. The scripts that read sound hold only the first four.
test('a static site has no sound, even with its files', async () => {
  const { run, give } = await sanAndreas();
  await give('sa/intro1a', ogg[3]);
  const out = tempFolder();
  expect(await run('site', '--out', out, '--with-files', '--force')).toMatchObject({ status: 0 });
  expect(
    Object.entries(filesBelow(out)).flatMap(([path, bytes]) =>
      bytes.includes('OggS\0\x02') || bytes.includes('/sounds/') ? [path] : [],
    ),
  ).toEqual([]);
});

describeCorpus('real sound in a catalog', () => {
  test('a mod with a pack of its own gives its tracks', async () => {
    const { catalog, add, exported } = await workbench();
    await add({ ...classicScene('prolog1'), ...classicScene('intro2a') });
    await catalog.import([corpusPath('sound/sa-built')], { into: 'yard' });
    const tracks = await exported('yard', 'sound');
    expect([
      tracks['intro2a.ogg'].equals(corpusFile('sound/ogg/Track_004.ogg')),
      tracks['prolog1.ogg'].equals(corpusFile('sound/ogg/Track_011.ogg')),
    ]).toEqual([true, true]);
  });

  test('a damaged track and a pointer leave their scenes, and say why', async () => {
    const cameras = Object.fromEntries(
      ['d6_sts', 'a3_ss', 'bet'].map((name) => [`${name}.dat`, classicScene('a')['a.dat']]),
    );
    const { add, soundOf } = await benchWith(
      { ...gta3Game(), ...filesBelow(corpusPath('sound/gta3')) },
      'gta3',
    );
    await add(cameras, { into: 'gta3' });
    expect(await soundOf('gta3/bet')).toEqual({
      sound: { durationMs: expect.closeTo(36937, -2) },
      soundProblem: null,
    });
    expect(await soundOf('gta3/d6_sts')).toEqual({
      sound: expect.anything(),
      soundProblem: expect.stringContaining('d6_sts.mp3: It is damaged'),
    });
    expect(await soundOf('gta3/a3_ss')).toEqual({
      sound: null,
      soundProblem: expect.stringContaining('Git LFS'),
    });
  });
});
