// One damaged file among sound ones, taken as far as a user would: into a real catalog, and out of it again.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from '@jest/globals';
import { fuzz, variantsOf } from '../support/fuzz.js';
import { classicScene, sanAndreasGame } from '../support/made-up-games.js';
import { loadersOf, mappedGame } from '../support/mapped-game.js';
import { speakingGame } from '../support/scripted-game.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

const SHARE = 0.01;
const TEXT = /\.(cut|dat|ide|ipl|fxp|fxt|json|csv|stamp|lines|txt|srt|vtt|ass)$/i;

/** Calls `use` with the folder, in which one of the files is damaged each time. */
function fuzzFolder(name, files, use) {
  const folder = tempFolder(files);
  const anyFile = Object.keys(files)
    .map((path) => [join(folder, path), readFileSync(join(folder, path))])
    .filter(([, sound]) => sound.length > 0)
    .map(([path, sound]) =>
      variantsOf(TEXT.test(path) ? String(sound) : sound).map((bytes) => ({ path, sound, bytes })),
    );
  async function useDamaged({ path, sound, bytes }) {
    writeFileSync(path, bytes);
    try {
      await use(folder, path);
    } finally {
      writeFileSync(path, sound);
    }
  }
  return fuzz(name, fc.oneof(...anyFile), useDamaged, SHARE);
}

async function moddedGame() {
  const bench = await workbench();
  await bench.add(sanAndreasGame());
  await bench.add(
    { ...classicScene('yard'), 'cleo/cleo_text/yard.fxt': 'YARD Hello\n' },
    { into: 'mod', game: 'sa' },
  );
  await bench.edit('mod/prolog1');
  await bench.mutate('textSet(input: { collection: "mod", key: "PRO_01", text: "Back again." })');
  await bench.mutate('fontSet(collection: "mod", language: "french", map: "C0=А")');
  await bench.mutate('collectionLimitsSet(collection: "mod", limits: [{ name: "subtitles", value: 99 }])');
  await bench.mutate('sceneDescribe(id: "mod/yard", area: 3)');
  return bench;
}

test.each(['source', 'mod'])('a damaged export as %s is imported or refused', async (form) => {
  const { catalog, exported } = await moddedGame();
  await fuzzFolder(`exported ${form}`, await exported('mod', form), (folder) =>
    catalog.import(folder, { into: 'copy', dryRun: true }),
  );
});

test('a damaged source of a Vice City mod is imported or refused', async () => {
  const { catalog, add, mutate, edit, exported } = await workbench();
  await add(speakingGame('vc'));
  await mutate('collectionCreate(name: "mod", game: "vc")');
  await edit('mod/law_1a');
  await fuzzFolder('source for Vice City', await exported('mod', 'source'), (folder) =>
    catalog.import(folder, { into: 'copy', dryRun: true }),
  );
});

test('a damaged sheet or subtitle file of an export is merged or refused', async () => {
  const { catalog } = await moddedGame();
  const files = {};
  for (const format of ['csv', 'srt', 'vtt', 'ass'])
    for (const { name, text } of await catalog.exportLines('mod/prolog1', { format })) files[name] = text;
  await fuzzFolder('exported lines', files, (_, path) =>
    catalog.importLines([path], { into: 'mod', dryRun: true }),
  );
});

test("a game with a damaged map is imported, and its scene's set is loaded or refused", async () => {
  const { catalog, db } = await workbench();
  const { set } = await loadersOf(db);
  await fuzzFolder("game's map", mappedGame(), async (folder) => {
    await catalog.import(folder, { overwriteEdits: true });
    await set('sa/street');
  });
});
