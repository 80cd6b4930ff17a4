// A small catalog made from the demo, with some of everything that a catalog stores.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { layOutImg, openCatalog } from '../../dist/index.js';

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
  'collectionCreate(name: "gone", game: "demo-sa")',
  'collectionRemove(collection: "gone")',
  'modelDescribe(collection: "demo-sa", model: "csmara", character: "Mara", description: "A pilot.")',
  'speakerSet(collection: "demo-sa", key: "DK1A_01", speaker: "Mara")',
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

/** Writes the catalog, and gives its answer to `CONTENTS`. */
export async function writeSampleCatalog(file) {
  const catalog = await openCatalog(file);
  await catalog.importDemo();
  for (const change of CHANGES) {
    const { outcome } = await catalog.query(`mutation { outcome: ${change} { userErrors { message } } }`);
    assert.deepEqual(
      outcome.userErrors.map(({ message }) => message),
      [],
      change,
    );
  }
  await catalog.merge('russian', 'recast', { into: 'both' });
  const archive = join(dirname(file), 'cuts.img');
  writeFileSync(archive, archiveOf(['dock1a.cut', 'dock1a.dat', 'dock1a.ifp']));
  assert.equal((await catalog.import(archive)).archives, 1);
  const data = await catalog.query(CONTENTS);
  await catalog.close();
  return data;
}
