import { copyFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { demoCatalog } from '../support/catalog-file.js';
import { cutscenes, startServer } from '../support/cli.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { examplesIn, PAGES } from '../support/doc-examples.js';
import { sanAndreasHash } from '../support/gxt-builder.js';
import { unpackGxt } from '../support/gxt-reader.js';
import { unpackImg } from '../support/img-reader.js';
import { linkPackageInto, runProgram } from '../support/library.js';
import { sanAndreasFolder, standInGame } from '../support/stand-in-game.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow } from '../support/workbench.js';

const GAME = 'C:\\Games\\GTA San Andreas';

/** The paths that hold something, and those that are null or empty. The items of a list share a path. */
function fieldsOf(value, path = '') {
  if (value === null || value === '' || value.length === 0) return [{ path, isFilled: false }];
  if (typeof value !== 'object') return [{ path, isFilled: true }];
  const inner = Object.entries(value).flatMap(([key, item]) =>
    fieldsOf(item, Array.isArray(value) ? path : `${path}.${key}`),
  );
  return [{ path, isFilled: true }, ...inner];
}

/** An example that shows no result must still show something in each field that it asks for, and have no user error. */
function gapsIn(answer) {
  const fields = fieldsOf(answer);
  const isFilled = (path) => fields.some((field) => field.path === path && field.isFilled);
  return [...new Set(fields.map(({ path }) => path))].filter((path) =>
    path.endsWith('.userErrors') ? isFilled(path) : !isFilled(path),
  );
}

/** Follows a page as a reader would, with the demo being served from the working folder. Gives that folder. */
async function follow(page, game) {
  const cwd = tempFolder();
  cpSync(new URL('../../seed', import.meta.url), join(cwd, 'seed'), { recursive: true });
  linkPackageInto(cwd);
  copyFileSync(await demoCatalog(), join(cwd, 'cutscenes.db'));
  const server = await startServer({ cwd });
  try {
    for (const { args, output, query, data, program, file, content } of examplesIn(page)) {
      if (file) writeFileSync(join(cwd, file), content);
      else if (program) {
        expect(await runProgram(program, cwd)).toBe(output);
      } else if (query) {
        const answer = await server.query(query);
        if (data) expect(answer).toMatchObject(data);
        else expect({ query, gaps: gapsIn(answer) }).toEqual({ query, gaps: [] });
      } else if (args[0] === 'serve') {
        const second = await startServer({ cwd, args: args.slice(1) });
        expect((await second.stop()).stdout).toContain('/graphql');
      } else {
        const { status, stdout, stderr } = await cutscenes(
          args.map((arg) => (arg.startsWith(GAME) ? join(game, ...arg.slice(GAME.length).split('\\')) : arg)),
          { cwd },
        );
        expect({ args, status, stderr }).toMatchObject({ status: 0 });
        if (output) expect(stdout).toBe(output);
      }
    }
  } finally {
    await server.stop();
  }
  return cwd;
}

const WALK_THROUGH = 'docs/modding.md';

test.each(PAGES.filter((page) => page !== WALK_THROUGH && examplesIn(page).length > 0))(
  'the examples of %s run',
  async (page) => {
    await follow(page, standInGame());
  },
);

function testWalkThrough(makeGame) {
  test('the walk-through gives a mod with the edited scene, every other entry, and the new line', async () => {
    const game = makeGame();
    const cwd = await follow(WALK_THROUGH, game);
    const mod = join(cwd, 'release/modloader/MyMod');
    expect(filesBelow(join(cwd, 'built'))).toEqual(filesBelow(join(cwd, 'release')));
    const [before, after] = [game, mod].map((folder) =>
      unpackImg(readFileSync(join(folder, 'anim/cuts.img'))),
    );
    const changed = after.filter(({ bytes }, index) => Buffer.compare(bytes, before[index].bytes) !== 0);
    expect(after).toHaveLength(before.length);
    expect(changed.map(({ name }) => name)).toEqual(
      after
        .filter((_, index) => /\.cut$/.test(before[index].name) && /, ?csplay,/i.test(before[index].bytes))
        .map(({ name }) => name),
    );
    const [, key] = /\r\n500,2500,(\w+)\r\n/.exec(changed.find(({ name }) => name === 'intro1a.cut').bytes);
    const tables = unpackGxt(readFileSync(join(mod, 'text/american.gxt')));
    expect([...tables.values()].flatMap((table) => table.get(sanAndreasHash(key)) ?? [])).toEqual([
      '~z~Cinco a\xaeos fuera, y nada ha cambiado.',
    ]);
  });
}

describe('on a stand-in game', () => testWalkThrough(standInGame));

describeCorpus('on real files', () =>
  testWalkThrough(() =>
    sanAndreasFolder(
      Object.fromEntries(
        readdirSync(corpusPath('sa'))
          .sort()
          .map((name) => [name, corpusFile(`sa/${name}`)]),
      ),
      corpusFile('gxt/sa/american.gxt'),
    ),
  ),
);
