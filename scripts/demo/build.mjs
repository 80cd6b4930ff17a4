// Rewrites seed/demo and seed/demo-map. Run `npm run build` first: the binary files come from the writers in dist/.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gta4Files } from './gta4-files.mjs';
import { mapFiles } from './map.mjs';
import { sanAndreasFiles } from './san-andreas-files.mjs';
import { tracksOf } from './sound.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));

function writeFolder(name, files) {
  const folder = join(here, '..', '..', 'seed', name);
  rmSync(folder, { recursive: true, force: true });
  for (const [file, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), contents);
  }
  console.log(`${name}: ${Object.keys(files).length} files`);
}

for (const [name, game, files] of [
  ['demo-sa', 'SAN_ANDREAS', sanAndreasFiles()],
  ['demo-iv', 'GTA4', gta4Files()],
]) {
  writeFolder(`demo/${name}`, files);
  writeFolder(`demo-sound/${name}`, await tracksOf(game, files));
}
writeFolder('demo-map', mapFiles());
execFileSync(process.execPath, [join(here, 'x-model.mjs')], { stdio: 'inherit' });
