import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { globSync } from 'tinyglobby';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { crashGame, keepEditing, lostEdits } from './support/crash-game.js';
import { send } from './support/http.js';
import { PROJECT } from './support/library.js';
import { proveMainJob } from './support/package-proof.js';
import { inspectCatalog } from './support/stock-sqlite.js';
import { tempFolder } from './support/temp.js';
import { until } from './support/until.js';

const ZIP = process.env.WINDOWS_ZIP;

/** By the browser's source, so that it does not depend on the lists from which the ZIP is made. */
const importedByPages = () =>
  globSync('web/**/*.{js,jsx,ts,tsx}', { cwd: PROJECT, absolute: true }).flatMap(
    (file) =>
      readFileSync(file, 'utf8').match(/(?<=^import (?!type )[^;']*'|import\(')(@[\w-]+\/)?[\w-]+/gm) ?? [],
  );

// It needs the ZIP of `npm run package`, and Wine. `.ci/run` gives both.
(ZIP ? describe : describe.skip)('the Windows package, under Wine', () => {
  const prefix = tempFolder();
  const env = { ...process.env, WINEPREFIX: prefix, WINEDEBUG: '-all', LC_ALL: 'C.UTF-8' };
  const drive = (path) => join(prefix, 'drive_c', path.replace(/^C:/, '').replaceAll('\\', '/'));
  const PACKAGE = 'C:\\Мои игры (x86)\\Café\\cutscene-catalog';
  const WORK = 'C:\\Мои игры (x86)\\Rôle play';
  const GAME = `${WORK}\\Сан Андреас`;
  const copyIn = (from, to) => expect(spawnSync('cp', ['-r', from, drive(to)]).status).toBe(0);
  let runs = 0;
  let catalog;

  /** Runs a line as typed in cmd.exe. Node cannot write to a Unix pipe there, so the output goes to a file. */
  function start(program, ...args) {
    const log = join(prefix, `${runs++}.log`);
    const descriptor = openSync(log, 'w');
    const child = spawn('wine', ['cmd', '/c', 'call', `${PACKAGE}\\${program}`, ...args], {
      env,
      cwd: drive(WORK),
      stdio: ['ignore', descriptor, descriptor],
    });
    closeSync(descriptor);
    const output = () => readFileSync(log, 'utf8');
    return { output, finished: once(child, 'close').then(([status]) => ({ status, output: output() })) };
  }

  async function cutscenes(...args) {
    const result = await start('cutscenes.cmd', ...args).finished;
    expect(result).toMatchObject({ status: 0 });
    return result.output;
  }

  /** As the task manager would. It ends only the processes of this test's Wine. */
  async function kill({ finished }) {
    spawnSync('wineserver', ['--kill'], { env });
    await finished;
  }

  async function served(run) {
    let hasEnded = false;
    run.finished.then(() => (hasEnded = true));
    await until(() => hasEnded || /graphql/.test(run.output()));
    expect(run.output()).toMatch(/graphql/);
    return /(http:\S+)\/graphql/.exec(run.output())[1];
  }

  beforeAll(() => {
    expect(spawnSync('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' }).status).toBe(0);
    copyIn(
      tempFolder({
        ...Object.fromEntries(
          Object.entries(unzipSync(readFileSync(ZIP))).map(([path, bytes]) => [`Café/${path}`, bytes]),
        ),
        'Rôle play/notes': '',
      }),
      'C:\\Мои игры (x86)',
    );
    copyIn(join(crashGame(3), 'sa'), GAME);
    const [user] = readdirSync(drive('C:\\users')).filter((name) => name !== 'Public');
    catalog = drive(`C:\\users\\${user}\\AppData\\Local\\cutscene-catalog\\cutscenes.db`);
  });
  afterAll(() => void spawnSync('wineserver', ['--kill'], { env }));

  test('it is at most 60 MB', () => expect(statSync(ZIP).size).toBeLessThanOrEqual(60e6));

  test('it has the licence of every package in it, and of those built into its pages', () => {
    const licences = readFileSync(drive(`${PACKAGE}\\LICENSES.txt`), 'utf8');
    const termsOf = (name) => licences.split('======== ').find((part) => part.startsWith(`${name} `)) ?? '';
    const packed = readdirSync(drive(PACKAGE), { recursive: true }).flatMap(
      (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/.exec(path)?.[1] ?? [],
    );
    const names = [...packed, ...importedByPages()];
    expect(names).toEqual(expect.arrayContaining(['fastify', 'three', 'mediabunny', 'graphiql']));
    expect(
      names.filter((name) => !/permission|permitted|licensed|public domain/i.test(termsOf(name))),
    ).toEqual([]);

    expect(licences).toContain('Node.js is licensed');
    expect(licences).toContain('https://github.com/Vanilagy/mediabunny');
    expect(termsOf('mediabunny')).toContain('Mozilla Public License Version 2.0');
    expect(termsOf('wasm-media-encoders')).toMatch(/LAME:\s+GNU LESSER[^]*Xiph\.org/);
    expect(termsOf('mpg123-decoder')).toMatch(/GNU LESSER GENERAL PUBLIC LICENSE\s+Version 2\.1/);
    expect(termsOf('codec-parser')).toMatch(/GNU LESSER[^]*GNU GENERAL PUBLIC LICENSE\s+Version 3/);
  });

  proveMainJob({
    folder: drive(WORK),
    run: cutscenes,
    async serve(...args) {
      const run = start('cutscenes.cmd', 'serve', ...args);
      return { url: await served(run), stop: () => kill(run) };
    },
  });

  test('the launcher imports a dropped folder, names the catalog, and serves on the next free port', async () => {
    const other = createServer()
      .on('error', () => {})
      .listen(4000, '127.0.0.1');
    const run = start('Cutscene-Catalog.cmd', GAME);
    try {
      const url = await served(run);
      expect(Number(new URL(url).port)).toBeGreaterThan(4000);
      expect(run.output()).toMatch(/Your catalog is .*cutscene-catalog\\cutscenes\.db[^]*Imported 3 scenes/);
      for (const page of [
        '/scenes/sa/s1.html',
        '/assets/site.js',
        '/edit/',
        '/manual/index.html',
        '/graphiql/',
      ])
        expect([page, (await send(url + page)).status]).toEqual([page, 200]);
    } finally {
      other.close();
      await kill(run);
    }
    expect([existsSync(catalog), existsSync(drive(`${WORK}\\cutscenes.db`))]).toEqual([true, false]);
  });

  test("the launcher's error waits for a key", async () => {
    const { status, output } = await start('Cutscene-Catalog.cmd', '--db', 'C:\\no such\\folder.db').finished;
    expect([status, output]).toEqual([1, expect.stringMatching(/cannot be opened[^]*Press any key/)]);
  });

  test('the command finds the same catalog, and gives its exit status', async () => {
    expect(await cutscenes('uses', 'csmara')).toContain('sa/s2');
    expect(await start('cutscenes.cmd', 'uses', 'csnobody').finished).toMatchObject({ status: 1 });
  });

  test('two spellings of a path are one place, so an edit outlives importing it again', async () => {
    writeFileSync(
      drive(`${WORK}\\edit.graphql`),
      'mutation { sceneEdit(id: "sa/s0", edits: [{ subtitlesShift: { byMs: 7 } }]) { changes } }',
    );
    await cutscenes('query', '--file', 'edit.graphql');
    const report = JSON.parse(
      await cutscenes('import', GAME.toUpperCase(), 'сан андреас/CUTS.IMG', '--json'),
    );
    expect(report).toMatchObject({ changed: 0, archives: 1, editsKept: [expect.stringMatching(/s0\.cut/)] });
  });

  test('a mod is exported over an earlier one', async () => {
    const archive = () =>
      readdirSync(drive(`${WORK}\\Мой мод`), { recursive: true })
        .filter((path) => /cuts\.img$/.test(path))
        .map((path) => readFileSync(drive(`${WORK}\\Мой мод\\${path}`), 'latin1'))
        .join();
    await cutscenes('replace', 'csmara', 'csfirst', '--into', 'mine');
    await cutscenes('export', 'mine', '--as', 'mod', '--out', 'Мой мод');
    expect(archive()).toContain('csfirst');
    await cutscenes('replace', 'csfirst', 'cssecond', '--into', 'mine');
    await cutscenes('export', 'mine', '--as', 'mod', '--out', 'МОЙ МОД', '--force');
    expect([archive().includes('csfirst'), archive().includes('cssecond')]).toEqual([false, true]);
  });

  test('the static site is written', async () => {
    await cutscenes('site', '--out', 'Сайт');
    expect(readFileSync(drive(`${WORK}\\Сайт\\scenes\\sa\\s1.html`), 'utf8')).toContain('csmara');
  });

  test('a kill in mid-write loses no acknowledged edit', async () => {
    const run = start('cutscenes.cmd', 'serve', '--port', '0');
    const url = await served(run);
    const post = (body) =>
      fetch(`${url}/graphql`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });
    const acknowledged = [];
    const editors = Promise.all(['sa/s1', 'sa/s2'].map((id) => keepEditing({ post }, id, acknowledged)));
    await Promise.race([editors, until(() => acknowledged.length >= 10)]).finally(() => kill(run));
    await editors;
    expect(acknowledged.length).toBeGreaterThanOrEqual(10);

    expect(await cutscenes('uses', 'csmara')).toContain('sa/s2');
    const { problems, assets } = await inspectCatalog(catalog);
    expect([problems, lostEdits(acknowledged, assets)]).toEqual([[], []]);
  });
});
