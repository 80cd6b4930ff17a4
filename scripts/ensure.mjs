// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` need nothing before them.
import { exec } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const STAMPS = 'node_modules/.cutscene-catalog-stamps.json';
const force = process.argv.includes('--force');
// Only the published package needs its .d.ts files, which take longer than all the rest of the source.
const withTypes = force || process.argv.includes('--types');
// Prisma is no sign of the build's tools: as the client's peer, it is there after --omit=dev too.
const TOOLS = 'node_modules/@graphql-codegen/cli';
// npm runs this as `prepare` straight after installing, when installing again would pull the floor from under it.
const justInstalled = ['install', 'ci'].includes(process.env.npm_command) && existsSync(TOOLS);

function run(command) {
  const path = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const env = { ...process.env, CHECKPOINT_DISABLE: '1' };
  env[path] = join(process.cwd(), 'node_modules', '.bin') + delimiter + env[path];
  // The tools' logs are shown only if one fails.
  return promisify(exec)(command, { env, maxBuffer: 2 ** 26 });
}

function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => name !== 'generated');
  return names.sort().flatMap((name) => filesIn(join(path, name)));
}

function digestOf(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

const readStamps = () => (existsSync(STAMPS) ? JSON.parse(readFileSync(STAMPS, 'utf8')) : {});

async function step(name, { inputs, output, rerun = force }, work) {
  const digest = digestOf(['package-lock.json', ...inputs]);
  if (!rerun && existsSync(output) && readStamps()[name] === digest) return;
  // Standard output belongs to the command that we are preparing for.
  console.error(`cutscene-catalog: ${name}...`);
  await work();
  writeFileSync(STAMPS, JSON.stringify({ ...readStamps(), [name]: digest }));
}

/** Starting and testing need no type check; `npm run typecheck` makes it. */
async function compile() {
  const { transformFile } = createRequire(import.meta.url)('@swc/core');
  for (const name of existsSync('dist') ? readdirSync('dist') : []) {
    if (name !== 'web') rmSync(join('dist', name), { recursive: true });
  }
  for (const file of readdirSync('src', { recursive: true }).filter((name) => /\.tsx?$/.test(name))) {
    const output = join('dist', file.replace(/\.tsx?$/, '.js'));
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, (await transformFile(join('src', file))).code);
  }
  // `npm link` points at this file, and made only the old one executable.
  chmodSync('dist/cli/main.js', 0o755);
}

function install() {
  return step('installing', { inputs: [], output: TOOLS, rerun: false }, async () => {
    if (justInstalled) return;
    // Both follow the lock file, but `npm ci` would first throw away all that is installed.
    const command = existsSync(TOOLS) ? 'install --no-save' : 'ci';
    // No dependency needs its install script, and that of sqlite3 compiles for minutes.
    await run(
      `npm ${command} --include=dev --ignore-scripts --no-audit --global=false --dry-run=false --loglevel=error`,
    );
  });
}

function generate() {
  return Promise.all([
    step(
      'generating the database client',
      { inputs: ['prisma/schema.prisma'], output: 'src/generated/prisma' },
      () => run('prisma generate --no-hints'),
    ),
    step(
      'generating API types',
      {
        inputs: ['schema.graphql', 'codegen.yml', 'src/site', 'web/editor'],
        output: 'src/generated/graphql.ts',
      },
      () => run('graphql-codegen'),
    ),
  ]);
}

async function buildServer() {
  const inputs = ['src', '.swcrc', 'schema.graphql', 'codegen.yml', 'prisma/schema.prisma'];
  await step('compiling', { inputs, output: 'dist/cli/main.js' }, compile);
  // Compiling removes the old ones.
  if (withTypes)
    await step('declaring types', { inputs: ['tsconfig.json'], output: 'dist/index.d.ts' }, () =>
      run('tsc --noCheck --emitDeclarationOnly'),
    );
}

/** Each part has a config file. The first names the folder, and empties it. */
function bundle(title, parts, sources) {
  const configs = parts.map((part) => `vite.${part}.config.js`);
  return step(
    `bundling ${title}`,
    { inputs: [...sources, ...configs], output: `dist/web/${parts[0]}` },
    async () => {
      for (const config of configs) await run(`vite build -c ${config}`);
    },
  );
}

try {
  await install();
  await Promise.all([
    bundle('GraphiQL', ['graphiql'], ['web/graphiql']),
    generate().then(() =>
      Promise.all([
        buildServer(),
        bundle('the site', ['site', 'player', 'studio'], ['web', 'src']),
        bundle('the editor', ['editor'], ['web', 'src']),
      ]),
    ),
  ]);
} catch (error) {
  if (!error.cmd) throw error;
  console.error(`${error.cmd} failed:\n${error.stdout}${error.stderr}`);
  process.exitCode = 1;
}
