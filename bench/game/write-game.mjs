import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { layOutImg, writeGxt } from '../../dist/formats.js';
import { gta4Scenes } from './gta4.mjs';
import { Random, times } from './random.mjs';
import { sanAndreasScenes } from './san-andreas.mjs';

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

function writeInstallation(folder, { game, version, paths, modelExtension }, scenes) {
  const models = [...new Set(scenes.flatMap((scene) => scene.models))];
  const files = scenes.flatMap((scene) => Object.entries(scene.files));
  writeArchive(join(folder, paths.scenes), version, files);
  writeArchive(
    join(folder, paths.models),
    version,
    models.map((model) => [model + modelExtension, Buffer.alloc(1)]),
  );
  writeFileSync(create(join(folder, paths.text)), textFile(game, scenes));
}

const SAN_ANDREAS = {
  game: 'SAN_ANDREAS',
  version: 2,
  paths: { scenes: 'anim/cuts.img', models: 'models/cutscene.img', text: 'text/american.gxt' },
  modelExtension: '.dff',
};
const GTA4 = {
  game: 'GTA4',
  version: 3,
  paths: { scenes: 'pc/anim/cuts.img', models: 'pc/anim/cutsprops.img', text: 'common/text/american.gxt' },
  modelExtension: '.wdr',
};

/** Lays out both games as they are installed, with `copies` times the stock number of scenes. */
export function writeGames(folder, { copies, archiveBytes }) {
  const sanAndreas = times(copies, (copy) => sanAndreasScenes(copy, archiveBytes)).flat();
  writeInstallation(join(folder, 'sa'), SAN_ANDREAS, sanAndreas);
  writeInstallation(join(folder, 'iv'), GTA4, times(copies, gta4Scenes).flat());
}
