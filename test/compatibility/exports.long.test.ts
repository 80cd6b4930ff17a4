import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from '@jest/globals';
import { RELEASES } from '../support/releases.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';

// Releases save these since 0.3.0.
const SINCE_SAVED = RELEASES.filter(({ promised }) => promised.mods);

test('only the first two releases saved no sources and sheets', () => {
  expect(RELEASES.length - SINCE_SAVED.length).toBe(2);
});

for (const {
  version,
  saved,
  promised: { mods },
  catalog,
} of SINCE_SAVED)
  describe(`what ${version} exported`, () => {
    const dub = mods.find(({ name }) => name === 'dub');
    const folder = tempFolder(unzipSync(saved('exports.zip')));
    const filesIn = (path) => readdirSync(join(folder, path)).map((name) => join(folder, path, name));

    /** The release's catalog. `copyOf` asks what the new mod "copy" holds, as the release asked it of a mod. */
    async function opened() {
      const bench = await workbench(catalog);
      async function run(...args) {
        expect(await bench.run(...args)).toMatchObject({ status: 0 });
      }
      return {
        ...bench,
        run,
        copyOf: ({ name, query }) => bench.query(query.replaceAll(`"${name}"`, '"copy"')),
      };
    }
    const sceneIn = ({ scenes }) => scenes.nodes.find(({ name }) => name === 'dock1a');

    test.each(mods)('the source of $name gives the whole mod', async (mod) => {
      const { run, copyOf, exported } = await opened();
      const source = join(folder, 'source', mod.name);
      await run('import', source, '--into', 'copy');
      expect(await copyOf(mod)).toEqual(mod.data);
      const kept = Object.entries(filesBelow(source)).filter(([path]) =>
        /\.(ini|fxt|wav)$|readme/.test(path),
      );
      expect(Object.values(await exported('copy', 'source'))).toEqual(
        expect.arrayContaining(kept.map(([, bytes]) => bytes)),
      );
    });

    test.each(['csv', 'xlsx', 'srt', 'vtt', 'ass'])(
      'its lines as %s give every word and time',
      async (format) => {
        const { run, copyOf, mutate } = await opened();
        await mutate('collectionCreate(name: "copy", game: "demo-sa")');
        await mutate('fontSet(collection: "copy", language: "french", map: "windows-1251")');
        await run('lines', 'import', ...filesIn(`lines/${format}`), '--into', 'copy', '--all-cells');
        const linesOf = (data) => sceneIn(data).subtitles.map(({ speaker: _speaker, ...line }) => line);
        expect(linesOf(await copyOf(dub))).toEqual(linesOf(dub.data));
      },
    );

    test("a sheet's stamps still tell which cell was changed", async () => {
      const { run, query } = await opened();
      const sheet = join(tempFolder(), 'lines.csv');
      writeFileSync(sheet, readFileSync(filesIn('lines/csv')[0], 'utf8').replace('Five', 'Six'));
      await run('lines', 'import', sheet, '--into', 'copy', '--game', 'demo-sa');
      const { diff } = await query(
        '{ diff(from: "demo-sa", to: "copy") { scenes { __typename } texts { changes } } }',
      );
      expect(diff).toEqual({ scenes: [], texts: [{ changes: [expect.stringContaining('Six')] }] });
    });

    test.each(['csv', 'xlsx'])('its notes as %s bring back what was taken out', async (format) => {
      const { run, mutate, query } = await opened();
      await mutate('sceneDescribe(id: "dub/dock1a", description: "Lost", mission: "Lost")');
      await mutate('modelDescribe(collection: "dub", model: "csteo", character: "Lost")');
      await mutate('speakerSet(collection: "dub", key: "DK1A_02", speaker: "Lost")');
      await run('notes', 'import', ...filesIn(`notes/${format}`), '--all-cells', '--overwrite-edits');
      expect(await query(dub.query)).toEqual(dub.data);
    });
  });
