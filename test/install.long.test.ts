import { exec, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { globSync } from 'tinyglobby';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { cutscenes, startServer } from './support/cli.js';
import { corpusPath } from './support/corpus.js';
import { PROJECT, runProgram } from './support/library.js';
import { proveMainJob } from './support/package-proof.js';
import { EDIT } from './support/scene-catalog.js';
import { tempFolder } from './support/temp.js';

const INSTALL_MS = 15 * 60_000;

const demo = (path) => join(PROJECT, 'seed/demo', path);
const FILES = process.env.CUTSCENES_CORPUS
  ? { sa: corpusPath('sa'), x: corpusPath('x'), scene: 'prolog1', model: 'CSPLAY', rig: 'character.x' }
  : { sa: demo('demo-sa'), x: demo('demo-x'), scene: 'dock1a', model: 'CSMARA', rig: 'robot.x' };

/** As typed in a new terminal: with none of the settings that `npm run` hands down. */
async function npm(command, cwd) {
  const isInherited = /^npm_(package|lifecycle|command|config_(local_prefix|prefix))/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isInherited.test(name)));
  return (await promisify(exec)(`npm ${command}`, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

const SPECIFIERS = {
  async tarball() {
    const folder = tempFolder();
    await npm(`pack --pack-destination "${folder}"`, PROJECT);
    return join(folder, readdirSync(folder)[0]);
  },
  git: () => `git+${pathToFileURL(PROJECT)}`,
};

const TYPED_PROGRAM = `
import { openCatalog } from 'cutscene-catalog';
import { CLASSIC, readClassicCut, valuesOf } from 'cutscene-catalog/formats';

export const changed: number = (await (await openCatalog('a.db')).import('a.cut')).changed;
const [line] = valuesOf(readClassicCut(new Uint8Array()), CLASSIC.text);
// @ts-expect-error A key is a string.
export const key: number = line.key;
`;

// An install takes minutes, so these run only under `npm run prove-install` and `.ci/run`.
for (const [source, specifierOf] of Object.entries(SPECIFIERS)) {
  const isWanted = process.env.INSTALL_FROM?.split(',').includes(source);

  (isWanted ? describe : describe.skip)(`installed from ${source}`, () => {
    const cwd = tempFolder({ 'package.json': '{ "private": true, "type": "module" }' });
    const installed = { cwd, cli: join(cwd, 'node_modules/cutscene-catalog/dist/cli/main.js') };
    async function run(...args) {
      const { status, stdout, stderr } = await cutscenes(args, installed);
      expect({ args, status, stderr }).toMatchObject({ status: 0 });
      return stdout;
    }

    beforeAll(async () => npm(`install "${await specifierOf()}"`, cwd), INSTALL_MS);

    test('it gives the command, and brings no tool of the build', async () => {
      const { version } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));
      expect((await npm('exec --no -- cutscenes --version', cwd)).trim()).toBe(version);
      const tools = ['prisma', 'typescript', 'vite', 'jest', 'sqlite3', 'react'];
      expect(tools.filter((name) => existsSync(join(cwd, 'node_modules', name)))).toEqual([]);
    });

    test('it says where the source of its video encoder is, and holds no LGPL code', () => {
      const textOf = (path) => readFileSync(join(cwd, 'node_modules/cutscene-catalog', path), 'utf8');
      for (const path of ['NOTICE.txt', 'dist/web/site/player.video.js'])
        expect(textOf(path)).toContain('https://github.com/Vanilagy/mediabunny');
      const lists = globSync('**/*licenses.txt', { cwd: join(cwd, 'node_modules/cutscene-catalog/dist') });
      const bundled = lists.flatMap((path) => textOf(`dist/${path}`).match(/^## .*/gm));
      expect(bundled).toContainEqual(expect.stringMatching(/mediabunny.*MPL/));
      expect(bundled.filter((title) => /GPL|mpg123|wasm-media-encoders/.test(title))).toEqual([]);
    });

    proveMainJob({
      folder: cwd,
      run,
      serve: (...args) => startServer({ ...installed, args, port: null }),
    });

    test('it serves the demo, with the site, the editor, the manual and GraphiQL', async () => {
      const server = await startServer({ ...installed, db: 'demo.db' });
      try {
        for (const page of ['/scenes/demo-sa/dock1a.html', '/edit/', '/manual/editor.html', '/graphiql/']) {
          const html = await (await fetch(server.url + page)).text();
          const assets = Array.from(html.matchAll(/"([^"]+\.(?:js|css))"/g), ([, path]) => path);
          expect(assets.length).toBeGreaterThan(1);
          for (const asset of assets)
            expect((await fetch(new URL(asset, server.url + page))).status).toBe(200);
        }
      } finally {
        await server.stop();
      }
    });

    test('it imports, finds a model, and exports byte for byte', async () => {
      await run('import', FILES.sa, FILES.x);
      expect(await run('uses', FILES.model)).toContain(`sa/${FILES.scene}`);
      await run('export', 'sa', 'x', '--out', 'out');
      const differing = [FILES.sa, FILES.x].flatMap((folder) =>
        readdirSync(folder)
          .filter((name) => /\.(cut|dat|ifp|x)$/i.test(name))
          .filter((name) => !readFileSync(join(cwd, 'out', name)).equals(readFileSync(join(folder, name)))),
      );
      expect(differing).toEqual([]);
    });

    test('an edit over HTTP changes one line of the download', async () => {
      const server = await startServer(installed);
      try {
        const id = `sa/${FILES.scene}`;
        await server.query(EDIT, { id, edits: [{ subtitleUpdate: { index: 0, durationMs: 777 } }] });
        const { files } = (await server.query(`{ scene(id: "${id}") { files { name url } } }`)).scene;
        const { name, url } = files.find((file) => file.name.endsWith('.cut'));
        const before = readFileSync(join(FILES.sa, name), 'latin1').split('\0')[0].split('\n');
        const after = (await (await fetch(url)).text()).split('\n');
        expect(after).toHaveLength(before.length);
        expect(after.filter((line, at) => line !== before[at])).toEqual([expect.stringContaining(',777,')]);
      } finally {
        await server.stop();
      }
    });

    test('it splits a model and writes the static site', async () => {
      writeFileSync(join(cwd, 'clips.txt'), 'stand 1 20\nsit 21 40\n');
      await run(
        'split',
        join(FILES.x, FILES.rig),
        '--clips',
        'clips.txt',
        '--set',
        'all',
        '--out',
        'split.x',
      );
      const sets = readFileSync(join(cwd, 'split.x'), 'latin1').match(/(?<=^AnimationSet )\w+/gm);
      expect(sets).toEqual(['stand', 'sit']);
      await run('site', '--out', 'site');
      expect(readFileSync(join(cwd, `site/scenes/sa/${FILES.scene}.html`), 'utf8')).toContain(FILES.scene);
    });

    test('the library runs, and its types hold', async () => {
      const program = `
        const catalog = await (await import('cutscene-catalog')).openCatalog('cutscenes.db');
        console.log((await catalog.query('{ scene(id: "sa/${FILES.scene}") { revision } }')).scene.revision);
        await catalog.close();`;
      expect(await runProgram(program, cwd)).toBe('2\n');

      writeFileSync(join(cwd, 'typed.ts'), TYPED_PROGRAM);
      const tsc = [join(PROJECT, 'node_modules/typescript/bin/tsc'), 'typed.ts', '--strict', '--noEmit'];
      const options = ['--module', 'nodenext', '--skipLibCheck', '--types', 'node'];
      const typeRoots = ['--typeRoots', join(PROJECT, 'node_modules/@types')];
      expect(
        spawnSync(process.execPath, [...tsc, ...options, ...typeRoots], { cwd, encoding: 'utf8' }),
      ).toMatchObject({ status: 0, stdout: '' });
    });
  });
}
