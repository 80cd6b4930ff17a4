// Usage: npm run compatibility. Saves what this version promises, for later versions to be tested against.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { openCatalog } from '../../dist/index.js';
import { exportsOf, MODS } from './sample-exports.mjs';
import { CONTENTS, ROUTES, writeSampleCatalog } from './sample-catalog.mjs';
import { surface } from './surface.mjs';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const folder = join('test', 'compatibility', version);
if (existsSync(folder)) {
  console.error(
    `${folder} exists, and a release's fixtures never change. Raise the version in package.json.`,
  );
  process.exit(1);
}

const scratch = mkdtempSync(join(tmpdir(), 'cutscenes-sample-'));
const db = join(scratch, 'catalog.db');
await writeSampleCatalog(db);
const exported = await exportsOf(db, join(scratch, 'exports'));

const catalog = await openCatalog(db);
const data = await catalog.query(CONTENTS);
const mods = [];
for (const [name, query] of Object.entries(MODS))
  mods.push({ name, query, data: await catalog.query(query) });
await catalog.close();

// The manual shows every export, and leaves the flags to --help, so all of them are promised.
const promises = { surface: surface(), routes: ROUTES, query: CONTENTS, data, mods };

mkdirSync(folder, { recursive: true });
copyFileSync('schema.graphql', join(folder, 'schema.graphql'));
writeFileSync(join(folder, 'catalog.db.gz'), gzipSync(readFileSync(db), { level: 9 }));
writeFileSync(join(folder, 'promises.json'), `${JSON.stringify(promises, null, 1)}\n`);
writeFileSync(join(folder, 'exports.zip'), zipSync(exported, { level: 9 }));
rmSync(scratch, { recursive: true });
const changelog = readFileSync('CHANGELOG.md', 'utf8');
writeFileSync('CHANGELOG.md', changelog.replace(`## ${version} (unreleased)`, `## ${version}`));
console.log(`Saved ${folder}, and marked ${version} as released in CHANGELOG.md.`);
