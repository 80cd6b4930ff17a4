import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { openStore } from '../../src/catalog/actions/open.js';
import { openCatalog } from '../../src/index.js';
import { edit as editGlb } from '../support/actors.js';
import { copyOfCatalog } from '../support/catalog-file.js';
import { crashGame, keepEditing, lostEdits } from '../support/crash-game.js';
import { withPaths } from '../support/made-up-games.js';
import { mapFiles } from '../support/mapped-game.js';
import { packedAudio, toneWav } from '../support/sound.js';
import { describeStockSqlite, inspectCatalog } from '../support/stock-sqlite.js';
import { tempDb, tempFolder, writeFiles } from '../support/temp.js';
import { startSecondWriter, startVictim } from '../support/victim.js';

const SCENES = Array.from({ length: 8 }, (_, number) => `s${number}`);
const [OTHERS_SCENE, EDITED] = ['other/s0', ['sa/s1', 'sa/s2']];
const OLD_CATALOG = gunzipSync(
  readFileSync(new URL('../compatibility/0.1.0/catalog.db.gz', import.meta.url)),
);

const game = join(crashGame(55), 'sa');
const sheet = join(
  tempFolder({
    'lines.csv': [
      'scene,key,start_ms,duration_ms,american',
      ...SCENES.map((name) => `${name},NEW_${name},100,900,Line of ${name}`),
    ].join('\n'),
  }),
  'lines.csv',
);
// A patch has moved scenes that the mods have changed too, and brings more scenes, a map and sound.
const changedGame = writeFiles(tempFolder(mapFiles()), {
  'anim/cuts.img': readFileSync(join(crashGame(55, 3), 'sa/cuts.img')),
  ...withPaths(packedAudio({}), (path) => `audio/${path}`),
});
// Long enough for many kills to fall before the commit.
const voice = join(tempFolder({ 'voice.wav': toneWav(60, { rate: 44_100, channels: 2 }) }), 'voice.wav');
const motion = join(tempFolder(), 's3.glb');
let catalog, backup, acknowledged;

async function upload({ url }) {
  const body = new FormData();
  for (const name of ['cuts.img', 'american.gxt'])
    body.append('file', new Blob([readFileSync(join(game, name))]), name);
  await fetch(`${url}/uploads?into=theirs`, { method: 'POST', body }).then(
    (response) => response.text(),
    () => {},
  );
}

const edit = (server) =>
  Promise.all(EDITED.map((id) => keepEditing(server, id, acknowledged, () => acknowledged.length >= 8)));

/** `stores` is part of what the work leaves. With `isOpenedLate`, the second process opens the catalog only once the work has begun. */
const WORK = {
  'first import': { from: tempDb, args: () => ['import', game], othersScene: () => null },
  upload: { request: upload },
  edits: { request: edit },
  sheet: { args: () => ['lines', 'import', sheet, '--into', 'words'] },
  merge: { args: () => ['merge', 'early', 'recast', '--into', 'both'] },
  undo: { args: () => ['undo', '2'], stores: { 'recast/s3': { revision: 2 } } },
  'changed game': {
    args: () => ['import', changedGame],
    stores: { 'sa/s3': { revision: 2 }, 'sa/(folders)': { rows: { MapCell: expect.any(String) } } },
  },
  sound: {
    args: () => ['sound', 'import', voice, '--scene', 'early/s3'],
    stores: { 'early/s3.wav': { revision: 1 } },
  },
  actors: {
    args: () => ['actors', 'import', motion, '--scene', 'early/s3'],
    stores: { 'early/s3': { revision: 2 } },
  },
  // A catalog in use is refused, so only every other run has the second process.
  restore: {
    args: () => ['restore', backup],
    othersScene: (run) => (run % 2 ? OTHERS_SCENE : null),
    isOpenedLate: true,
  },
  migration: {
    from: () => join(tempFolder({ 'old.db': OLD_CATALOG }), 'old.db'),
    args: () => ['query', '{ __typename }'],
    othersScene: () => 'demo-sa/dock1a',
    isOpenedLate: true,
  },
};

// `npm run kill-runs` asks for more. The kinds of work take turns.
const KINDS = Object.keys(WORK).filter((kind) => new RegExp(process.env.KILL_KINDS ?? '').test(kind));
const points = fc.sample(fc.noBias(fc.nat(999)), Number(process.env.KILL_RUNS ?? KINDS.length));
const tally = Object.fromEntries(KINDS.map((kind) => [kind, { none: 0, all: 0, 'acknowledged edits': 0 }]));

/** Does the work, and kills it `afterMs` past its first write, or else once it is done. */
async function runWork(
  { from, args, request, othersScene = () => OTHERS_SCENE, isOpenedLate },
  run,
  afterMs,
) {
  const [db, others] = [from?.() ?? copyOfCatalog(catalog), othersScene(run)];
  const othersEdits = [];

  acknowledged = [];
  const opened = others && !isOpenedLate ? await openCatalog(db) : undefined;
  const victim = await startVictim(db, { args: args?.(), request });
  const start = performance.now();
  const stopWriter =
    others && startSecondWriter(Promise.resolve(opened ?? openCatalog(db)), others, othersEdits);
  await (afterMs === undefined ? victim.done : sleep(afterMs));
  const ms = performance.now() - start;
  await victim.kill();
  await stopWriter?.();
  acknowledged.push(...othersEdits);

  const found = await inspectCatalog(db);
  expect([found.problems, lostEdits(acknowledged, found.assets)]).toEqual([[], []]);
  return { db, ms, found, assets: withoutEdited(found.assets) };
}

/** A mod's versions of the edited scenes follow the game's, so they are left out too. */
const withoutEdited = (assets) =>
  Object.fromEntries(
    Object.entries(assets)
      .filter(([id]) => ![OTHERS_SCENE, 'demo-sa/dock1a'].includes(id) && !/\/s[12]$/.test(id))
      .map(([id, { stale: _stale, ...asset }]) => [id, asset]),
  );

/** Opens the crashed file with our own code, and fills its index again from the stored bytes. */
async function reindexed(db) {
  const store = await openStore(db);
  await store.write(async ({ sql }) => sql.exec('UPDATE Asset SET indexVersion = 0'));
  await store.close();
  await (await openStore(db)).close();
  return inspectCatalog(db);
}

describeStockSqlite('a killed process', () => {
  let before;

  beforeAll(async () => {
    const open = await openCatalog((catalog = tempDb()));
    await open.import(join(crashGame(SCENES.length), 'sa'));
    await open.backup((backup = tempDb()));
    await open.replace('csmara', 'csteo', { into: 'recast' });
    await open.query(`mutation {
      a: collectionCreate(name: "other", game: "sa") { __typename }
      b: collectionCreate(name: "early", game: "sa") { __typename }
      ${[OTHERS_SCENE, ...SCENES.map((name) => `early/${name}`)].map(
        (id, number) =>
          `e${number}: sceneEdit(id: "${id}", edits: [{ subtitlesShift: { byMs: 5 } }]) { changes }`,
      )}
    }`);
    await open.export('early/s3', { as: 'glb', out: dirname(motion) });
    const moved = await editGlb(readFileSync(motion), ({ named }) =>
      named('csmara').setTranslation([0, 1, 1]),
    );
    writeFileSync(motion, moved);
    await open.close();
    before = withoutEdited((await inspectCatalog(catalog)).assets);
  });

  afterAll(() => {
    if (process.env.KILL_RUNS) console.table(tally);
  });

  describe.each(KINDS)('in its %s', (kind) => {
    const work = WORK[kind];
    const own = points.filter((_, run) => KINDS[run % KINDS.length] === kind);
    let whole;
    beforeAll(async () => {
      whole = await runWork(work, 0);
      if (kind !== 'edits') expect(whole.assets).not.toEqual(before);
      if (work.stores) expect(whole.assets).toMatchObject(work.stores);
    });

    test.each(own.map((point, run) => [point / 10, run]))('loses nothing, at %d%%', async (percent, run) => {
      const { db, found, assets } = await runWork(work, run, (percent / 100) * whole.ms);
      const earlier = work.from ? {} : before;
      const isAll = isDeepStrictEqual(assets, whole.assets);
      if (!isAll) expect(assets).toEqual(earlier);

      // Rows that differ from what the stored files give would be half an edit.
      if (kind === 'edits') expect(await reindexed(db)).toEqual(found);
      if (kind === 'restore' && isAll)
        expect(withoutEdited((await inspectCatalog(`${db}.before-restore`)).assets)).toEqual(before);
      if (kind === 'first import' && !isAll && existsSync(db)) {
        const again = await openCatalog(db);
        await again.import(game).finally(() => again.close());
        expect(await inspectCatalog(db)).toEqual(whole.found);
      }
      tally[kind][isAll ? 'all' : 'none']++;
      tally[kind]['acknowledged edits'] += acknowledged.length;
    });
  });

  test('would be found out: the check sees missing rows, half an undo, a lost edit, changed bytes and a torn page', async () => {
    const sound = await inspectCatalog(catalog);
    const halfWritten = await inspectCatalog(catalog, 'DELETE FROM Subtitle WHERE "index" = 1');
    expect(halfWritten.assets[EDITED[0]]).not.toEqual(sound.assets[EDITED[0]]);
    const halfUndone = await inspectCatalog(catalog, 'UPDATE Change SET undoneBy = 3 WHERE number = 2');
    expect(halfUndone.assets).not.toEqual(sound.assets);
    expect(lostEdits([{ id: EDITED[0], revision: 2, files: ['0'] }], sound.assets)).toHaveLength(1);
    expect((await inspectCatalog(catalog, "UPDATE Blob SET bytes = x'00'")).problems).not.toEqual([]);

    const torn = copyOfCatalog(catalog);
    const bytes = readFileSync(torn);
    writeFileSync(torn, bytes.fill(0, bytes.length / 2));
    expect((await inspectCatalog(torn)).problems).not.toEqual([]);
  });
});
