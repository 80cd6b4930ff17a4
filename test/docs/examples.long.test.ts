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
import { installedMod, sanAndreasFolder, standInGame } from '../support/stand-in-game.js';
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

const [TRANSLATING, FIXING] = ['docs/guides/translate.md', 'docs/guides/fix-a-mod.md'];

test.each(PAGES.filter((page) => ![TRANSLATING, FIXING].includes(page) && examplesIn(page).length > 0))(
  'the examples of %s run',
  async (page) => {
    await follow(page, standInGame());
  },
);

const entriesOf = (folder) => unpackImg(readFileSync(join(folder, 'anim/cuts.img')));
const namesOf = (entries) => entries.map(({ name }) => name);

/** The entries of the mod's archive that differ from the game's, and those that come after them. */
function differences(game, mod) {
  const [before, after] = [game, mod].map(entriesOf);
  return {
    changed: before.flatMap(({ bytes }, index) =>
      Buffer.compare(bytes, after[index].bytes) ? after[index] : [],
    ),
    added: after.slice(before.length),
  };
}

function testModGuides(makeGame) {
  test('the translation is a mod with the edited scene, every other entry, and the new line', async () => {
    const game = makeGame();
    const mod = join(await follow(TRANSLATING, game), 'release/modloader/spanish');
    const { changed, added } = differences(game, mod);
    expect([namesOf(changed), added]).toEqual([['intro1a.cut'], []]);
    const [, key] = /\r\n500,2500,(\w+)\r\n/.exec(changed[0].bytes);
    const tables = unpackGxt(readFileSync(join(mod, 'text/american.gxt')));
    expect([...tables.values()].flatMap((table) => table.get(sanAndreasHash(key)) ?? [])).toEqual([
      '~z~Cinco a\xaeos fuera, y nada ha cambiado.',
    ]);
  });

  test('the merged mod has the changes of both, and its source builds the same bytes', async () => {
    const game = makeGame();
    const cwd = await follow(FIXING, game);
    expect(filesBelow(join(cwd, 'built'))).toEqual(filesBelow(join(cwd, 'release')));
    const { changed, added } = differences(game, join(cwd, 'release/modloader/MyMod'));
    expect(namesOf(changed)).toEqual(
      namesOf(entriesOf(game).filter(({ name, bytes }) => /\.cut$/.test(name) && /, ?csplay,/i.test(bytes))),
    );
    expect(namesOf(added).sort()).toEqual(['heist9.cut', 'heist9.dat', 'heist9.ifp']);
  });
}

describe('on a stand-in game', () => testModGuides(standInGame));

describeCorpus('on real files', () =>
  testModGuides(() =>
    sanAndreasFolder(
      Object.fromEntries(
        readdirSync(corpusPath('sa'))
          .sort()
          .map((name) => [name, corpusFile(`sa/${name}`)]),
      ),
      corpusFile('gxt/sa/american.gxt'),
      installedMod(),
    ),
  ),
);
