// Makes the portable ZIP for Windows x64. docs/windows.md describes it.
import { createWriteStream, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { globSync } from 'tinyglobby';
import { ZipFile } from 'yazl';
import { bundledPackages, productionPackages } from './dependencies.mjs';
import { licenceOf, section } from './licences.mjs';

const MOST_MEGABYTES = 60;
const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
const LAUNCHERS = fileURLToPath(new URL('windows', import.meta.url));
const { name, version, files: published } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));

const command = new Command('npm run package --')
  .argument('<node.exe>', "Node's runtime for Windows x64")
  .option('--license <file>', "Node's licence (default: LICENSE beside node.exe)")
  .option('--out <file>', 'the ZIP to write', `${name}-${version}-windows-x64.zip`)
  .parse();
// npm runs a script in the project's folder, wherever it was typed.
const typedPath = (path) => resolve(process.env.INIT_CWD ?? '', path);
const runtime = typedPath(command.args[0]);
const runtimeLicence = typedPath(command.opts().license ?? join(dirname(runtime), 'LICENSE'));
const out = typedPath(command.opts().out);

function isWindowsX64(path) {
  const bytes = existsSync(path) && statSync(path).isFile() ? readFileSync(path) : Buffer.alloc(0);
  const header = bytes.length > 64 ? bytes.readUInt32LE(0x3c) : 0;
  return bytes.toString('latin1', header, header + 6) === 'PE\0\0\x64\x86';
}

if (!isWindowsX64(runtime)) command.error(`${runtime} is not a program for Windows x64.`);
if (!existsSync(runtimeLicence))
  command.error(`There is no ${runtimeLicence}. Name Node's licence with --license.`);

const zip = new ZipFile();
const add = (source, path) => zip.addFile(source, `${name}/${path}`, { compressionLevel: 9 });
const addText = (text, path) => zip.addBuffer(Buffer.from(text.replace(/\r?\n/g, '\r\n')), `${name}/${path}`);
const packages = productionPackages(PROJECT);

for (const file of globSync('**', { cwd: LAUNCHERS }))
  addText(readFileSync(join(LAUNCHERS, file), 'utf8'), file);
add(runtime, 'app/node.exe');
for (const file of globSync(['package.json', 'README.md', ...published], {
  cwd: PROJECT,
  ignore: '**/*.d.ts',
}))
  add(join(PROJECT, file), `app/${file}`);
for (const { path, files } of packages)
  for (const file of files) add(join(PROJECT, path, file), `app/${path}/${file}`);

const licences = new Set([
  readFileSync(join(PROJECT, 'NOTICE.txt'), 'utf8'),
  section(`${name} ${version}`, readFileSync(join(PROJECT, 'LICENSE'), 'utf8')),
  section('Node.js', readFileSync(runtimeLicence, 'utf8')),
  ...[...packages, ...bundledPackages(PROJECT)].map(({ path }) => licenceOf(PROJECT, path)),
]);
addText([...licences].join('\n\n'), 'LICENSES.txt');

zip.end();
await pipeline(zip.outputStream, createWriteStream(out));
const megabytes = statSync(out).size / 1e6;
if (megabytes > MOST_MEGABYTES) {
  rmSync(out);
  command.error(`The ZIP would take ${megabytes.toFixed(1)} MB; the limit is ${MOST_MEGABYTES}.`);
}
console.log(`Wrote ${out}, ${megabytes.toFixed(1)} MB.`);
