import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { demoCatalog } from '../support/catalog-file.js';
import { cutscenes, startServer } from '../support/cli.js';
import { tempDb, tempFolder } from '../support/temp.js';
import { until } from '../support/until.js';

const preloading = (files) => ['--import', pathToFileURL(join(tempFolder(files), 'preload.mjs')).href];

test('uses answers without loading Prisma, GraphQL or what only other answers need', async () => {
  const nodeArgs = preloading({
    'preload.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);",
    'hooks.mjs': `export function resolve(name, context, next) {
      if (/^(@prisma|@exodus|graphql|csv-|fastest-)/.test(name)) throw new Error('Loaded ' + name);
      return next(name, context);
    }`,
  });
  const db = await demoCatalog();
  expect(await cutscenes(['uses', 'csmara'], { db, nodeArgs })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('demo-sa/dock1a'),
  });
  expect((await cutscenes(['search', 'mara'], { db, nodeArgs })).stderr).toContain('Loaded ');
});

test('a platform with no SQLite build gets one sentence, and can still check files', async () => {
  const nodeArgs = preloading({
    'preload.mjs': "Object.defineProperty(process, 'arch', { value: 'mips' });",
  });
  const options = {
    nodeArgs,
    env: { npm_config_arch: 'mips' },
    cwd: tempFolder({ 'intro1a.cut': 'info\noffset 0 0 0\nend\n' }),
  };
  for (const args of [
    ['import', '.'],
    ['uses', 'csmara'],
  ]) {
    const result = await cutscenes(args, { ...options, db: tempDb() });
    expect(result).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^SQLite could not be loaded on \w+ mips; [^\n]*\n$/),
    });
  }
  expect((await cutscenes(['check', '.'], options)).status).toBe(0);
});

(process.platform === 'linux' ? test : test.skip)(
  'serve --open passes a busy port, and opens the site',
  async () => {
    const folder = tempFolder({ browser: '#!/bin/sh\necho "$1" > "$0.part" && mv "$0.part" "$0.url"\n' });
    const browser = join(folder, 'browser');
    chmodSync(browser, 0o755);
    const other = createServer()
      .on('error', () => {})
      .listen(4000, '127.0.0.1');
    const env = { BROWSER: browser, DISPLAY: '', WAYLAND_DISPLAY: '', XDG_CURRENT_DESKTOP: 'X-Generic' };
    const server = await startServer({
      db: await demoCatalog(),
      args: ['--open'],
      port: null,
      env,
      ownProcess: true,
    });
    try {
      await until(() => existsSync(`${browser}.url`));
      expect(readFileSync(`${browser}.url`, 'utf8')).toBe(`${server.url}/\n`);
      expect(Number(new URL(server.url).port)).toBeGreaterThan(4000);
    } finally {
      other.close();
      await server.stop();
    }
  },
);
