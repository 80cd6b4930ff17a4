// A small catalog made from the demo, with some of everything that a catalog stores.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { register } from 'node:module';
import { dirname, join } from 'node:path';
import { writePcmWav } from '../../dist/formats/sound/wav.js';
import { layOutImg, openCatalog } from '../../dist/index.js';

// The demo has no game with a script, so the tests' builders make one.
register('../../test/support/jest/loader.mjs', import.meta.url);
const { speakingGame } = await import('../../test/support/scripted-game.ts');

const CHANGES = [
  'sceneEdit(id: "demo-sa/dock1a", edits: [{ subtitlesShift: { byMs: 200 } }])',
  'sceneRevert(id: "demo-sa/dock1a", toRevision: 1)',
  'sceneEdit(id: "demo-iv/ferry_1", edits: [{ subtitleUpdate: { part: 0, index: 0, durationMs: 1234 } }])',
  'sceneRename(id: "demo-sa/roof2a", name: "roof2b")',
  'sceneDelete(id: "demo-sa/light3")',
  'sceneDescribe(id: "demo-sa/office1", description: "Déjà vu в офисе", mission: "Paper Trail")',
  'sceneCopy(id: "demo-sa/dock1b", collection: "mine")',
  'textSet(input: { collection: "mine", key: "DK1B_01", text: "Mind the gate." })',
  'collectionLimitsSet(collection: "mine", limits: [{ name: "subtitles", value: 128 }])',
  'animationSetSplit(input: { fileId: "demo-x/robot.x", clips: [{ name: "walk", from: 25, to: 49 }] })',
  'collectionCreate(name: "russian", game: "demo-sa")',
  'fontSet(collection: "russian", language: "american", map: "windows-1251")',
  'textSet(input: { collection: "russian", key: "DK1A_01", text: "Четыре утра." })',
  'collectionCreate(name: "recast", game: "demo-sa")',
  'sceneEdit(id: "recast/dock1a", edits: [{ modelReplace: { from: "csteo", to: "csquill" } }])',
  'sceneEdit(id: "russian/dock1a", edits: [{ subtitlesShift: { byMs: 50 } }])',
  'collectionCreate(name: "dub", game: "demo-sa")',
  'collectionCreate(name: "gone", game: "demo-sa")',
  'collectionRemove(collection: "gone")',
  'modelDescribe(collection: "demo-sa", model: "csmara", character: "Mara", description: "A pilot.")',
  'speakerSet(collection: "demo-sa", key: "DK1A_01", speaker: "Mara")',
];

/** What the mods whose source is saved came with. */
const MOD_FILES = {
  'readme.txt': 'A sample.\r\n',
  'modloader/dub/settings.ini': '[Sample]\r\nloud = 1\r\n',
  'modloader/dub/cleo/cleo_text/dub.fxt': 'DUB_01 Mind the step.\r\n',
};

const VOICE = writePcmWav({
  channelData: [Float32Array.from({ length: 800 }, (_, at) => Math.sin(at / 3) / 2)],
  sampleRate: 8000,
});

const MOD_CHANGES = [
  'sceneEdit(id: "dub/dock1a", edits: [{ subtitlesShift: { byMs: 30 } }])',
  'fontSet(collection: "dub", language: "french", map: "windows-1251")',
  'textSet(input: { collection: "dub", key: "DK1A_01", text: "Five, \\"sharp\\"." })',
  'textSet(input: { collection: "dub", language: "french", key: "DK1A_02", text: "Пять утра." })',
  'collectionLimitsSet(collection: "dub", limits: [{ name: "subtitles", value: 99 }])',
  'sceneDescribe(id: "dub/dock1b", area: 3)',
  'sceneDescribe(id: "dub/dock1a", description: "Voiced anew, by Zoë.", mission: "Early Shift")',
  'modelDescribe(collection: "dub", model: "csteo", character: "Theo", description: "A porter.")',
  'speakerSet(collection: "dub", key: "DK1A_02", speaker: "Theo")',
  `soundImport(id: "dub/dock1a", file: { name: "voice.wav", base64: "${Buffer.from(VOICE).toString('base64')}" })`,
  'collectionCreate(name: "law", game: "vc")',
  'sceneEdit(id: "law/law_1a", edits: [{ subtitleUpdate: { index: 1, startMs: 4500 } }])',
  'textSet(input: { collection: "law", key: "TWO", text: "I will stand." })',
];

export const ROUTES = [
  '/',
  '/health',
  '/graphql?query={__typename}',
  '/graphiql/',
  '/search.html?q=gate',
  '/scenes.html',
  '/models.html',
  '/animations.html',
  '/commands.html',
  '/flags.html',
  '/collections/mine.html',
  '/scenes/demo-sa/dock1a.html',
  '/models/csmara.html',
  '/animations/demo-x/robot.x.html',
  '/subtitles/demo-sa/dock1a/french.srt',
  '/downloads/mine/files',
  '/downloads/mine/list',
  '/downloads/sa/img',
  '/downloads/mine/mod?name=Sample',
  '/downloads/both/source',
  '/missions.html',
  '/characters.html',
  '/characters/demo-sa/mara.html',
  '/manual/index.html',
  '/edit/',
  '/stages/scenes/demo-iv/ferry_1',
  '/stages/models/demo-sa/csmara',
  '/stages/animations/demo-x/robot.x?set=0',
  '/stills/demo-sa/dock1a/1.svg',
  '/downloads/dub/mod',
  '/downloads/law/mod',
];

export const CONTENTS = `fragment History on Revision { number kind parent { id number } createdAt summary changes files { name size sha256 } }
{
  deletedScenes
  removedCollections { name }
  collections {
    name game base isDemo languages
    limits { name value }
    fonts { language map }
    scenes { totalCount }
  }
  scenes(filter: { hasFiles: true }) {
    nodes {
      id description mission durationMs
      revisions { ...History }
      shots { startMs endMs }
      cast { model { name } character animations { name } }
      subtitles { key speaker startMs durationMs translations { language text } }
    }
  }
  animationFiles { nodes { id revisions { ...History } sets { name trackCount keyCount } } }
  search(text: "gate") { kind title }
  fromWad: scene(id: "demo-iv/ferry_1") { viewAt(timeMs: 0) { position { x y z } verticalFov } }
  changes(first: 500) { nodes { number createdAt collections undoes undoneBy changed { id } } }
  mapped: collection(name: "demo-sa") { map { objectCount effects doors { name area } } }
  inItsSet: scene(id: "demo-sa/office1") { ... on ClassicScene { scenery { area placements { model { name } position { x y z } } } } }
  model(name: "csmara") { files { triangleCount textures { name dictionary } } }
}`;

function archiveOf(names) {
  const files = names.map((name) =>
    readFileSync(new URL(`../../seed/demo/demo-sa/${name}`, import.meta.url)),
  );
  const entries = names.map((name, index) => ({ name, size: files[index].length + 1 }));
  const { header, paddedSizes } = layOutImg(2, entries);
  return Buffer.concat([header, ...files.map((file, index) => Buffer.concat([file], paddedSizes[index]))]);
}

async function mutate(catalog, change, fields = '') {
  const { outcome } = await catalog.query(
    `mutation { outcome: ${change} { ${fields} userErrors { message } } }`,
  );
  assert.deepEqual(outcome.userErrors, [], change);
  return outcome;
}

async function importFiles(catalog, folder, files, options) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const { diagnostics } = await catalog.import(folder, options);
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity === 'ERROR'),
    [],
  );
}

/** Writes the catalog, and keeps what it imports in the same folder. */
export async function writeSampleCatalog(file) {
  const catalog = await openCatalog(file);
  await catalog.importDemo();
  for (const change of CHANGES) await mutate(catalog, change);
  await catalog.merge('russian', 'recast', { into: 'both' });
  const archive = join(dirname(file), 'cuts.img');
  writeFileSync(archive, archiveOf(['dock1a.cut', 'dock1a.dat', 'dock1a.ifp']));
  assert.equal((await catalog.import(archive)).archives, 1);

  await importFiles(catalog, join(dirname(file), 'vice-city'), speakingGame('vc'));
  await importFiles(catalog, join(dirname(file), 'dub'), MOD_FILES, { into: 'dub' });
  for (const change of MOD_CHANGES) await mutate(catalog, change);
  const slip = 'sceneEdit(id: "dub/dock1a", edits: [{ subtitlesShift: { byMs: 900 } }])';
  const { change } = await mutate(catalog, slip, 'change { number }');
  await mutate(catalog, `changeUndo(number: ${change.number})`);
  await catalog.close();
}
