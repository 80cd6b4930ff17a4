import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { layOutImg, writeGxt } from '../../dist/formats.js';
import { gta4Scenes } from './gta4.mjs';
import { modelFiles } from './models.mjs';
import { Random, times } from './random.mjs';
import { sanAndreasScenes } from './san-andreas.mjs';
import { wadFiles } from './wads.mjs';

// Menus, help and mission text, which no scene quotes.
const OTHER_STRINGS = 8000;

function create(path) {
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

function writeArchive(path, version, files) {
  const { header, paddedSizes } = layOutImg(
    version,
    files.map(([name, bytes]) => ({ name, size: bytes.length })),
  );
  const descriptor = openSync(create(path), 'w');
  writeFileSync(descriptor, header);
  files.forEach(([, bytes], index) => writeFileSync(descriptor, Buffer.concat([bytes], paddedSizes[index])));
  closeSync(descriptor);
}

function textFile(game, scenes) {
  const random = new Random(300);
  const tables = { MAIN: Object.fromEntries(times(OTHER_STRINGS, (n) => [`M${n}`, random.sentence()])) };
  for (const [table, keys] of scenes.flatMap(({ texts }) => Object.entries(texts))) {
    for (const key of keys) (tables[table] ??= {})[key] = `~z~${random.sentence()}`;
  }
  return writeGxt(game, tables);
}

function writeInstallation(folder, { game, version, paths, filesOfModels }, scenes, withModels) {
  const files = scenes.flatMap((scene) => Object.entries(scene.files));
  writeArchive(join(folder, paths.scenes), version, files);
  const models = [...new Set(scenes.flatMap((scene) => scene.models))];
  if (withModels) writeArchive(join(folder, paths.models), version, filesOfModels(models));
  writeFileSync(create(join(folder, paths.text)), textFile(game, scenes));
}

const SAN_ANDREAS = {
  game: 'SAN_ANDREAS',
  version: 2,
  paths: { scenes: 'anim/cuts.img', models: 'models/cutscene.img', text: 'text/american.gxt' },
  filesOfModels: modelFiles,
};
const GTA4 = {
  game: 'GTA4',
  version: 3,
  paths: { scenes: 'pc/anim/cuts.img', models: 'pc/anim/cutsprops.img', text: 'common/text/american.gxt' },
  // Only their names are read.
  filesOfModels: (names) => names.map((name) => [`${name}.wdr`, Buffer.alloc(1)]),
};

/** Lays out both games as they are installed, with `copies` times the stock number of scenes. */
export function writeGames(folder, { copies, archiveBytes, withModels }) {
  const sanAndreas = times(copies, (copy) => sanAndreasScenes(copy, archiveBytes)).flat();
  writeInstallation(join(folder, 'sa'), SAN_ANDREAS, sanAndreas, withModels);
  writeInstallation(join(folder, 'iv'), GTA4, times(copies, gta4Scenes).flat(), withModels);
}

export function writeWads(folder) {
  writeArchive(join(folder, GTA4.paths.scenes), GTA4.version, wadFiles());
}
