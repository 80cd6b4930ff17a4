// Usage: npm run compatibility. Saves what this version promises, for later versions to be tested against.
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { globSync } from 'tinyglobby';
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

const catalog = join(mkdtempSync(join(tmpdir(), 'cutscenes-sample-')), 'catalog.db');
const data = await writeSampleCatalog(catalog);
// Only what the manual shows is promised.
const manual = ['README.md', ...globSync('docs/*.md')].map((page) => readFileSync(page, 'utf8')).join('\n');
const words = new Set(manual.match(/[\w-]+/g));
const shown = surface().filter((line) => words.has(/--[\w-]+$|(?<=\{ )\w+/.exec(line)[0]));
const promises = { surface: shown, routes: ROUTES, query: CONTENTS, data };

mkdirSync(folder, { recursive: true });
copyFileSync('schema.graphql', join(folder, 'schema.graphql'));
writeFileSync(join(folder, 'catalog.db.gz'), gzipSync(readFileSync(catalog), { level: 9 }));
writeFileSync(join(folder, 'promises.json'), `${JSON.stringify(promises, null, 1)}\n`);
console.log(`Saved ${folder}.`);
