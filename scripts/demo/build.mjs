// Rewrites seed/demo. Run `npm run build` first: the binary files come from the writers in dist/.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gta4Files } from './gta4-files.mjs';
import { sanAndreasFiles } from './san-andreas-files.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));

function writeCollection(name, files) {
  const folder = join(here, '..', '..', 'seed', 'demo', name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [file, contents] of Object.entries(files)) writeFileSync(join(folder, file), contents);
  console.log(`${name}: ${Object.keys(files).length} files`);
}

writeCollection('demo-sa', sanAndreasFiles());
writeCollection('demo-iv', gta4Files());
execFileSync(process.execPath, [join(here, 'x-model.mjs')], { stdio: 'inherit' });
