// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` need nothing before them.
import { execSync } from 'node:child_process';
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
  execSync(command, { stdio: ['ignore', 'pipe', 'pipe'], env, maxBuffer: 2 ** 26 });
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

function step(name, { inputs, output, rerun = force }, work) {
  const digest = digestOf(['package-lock.json', ...inputs]);
  if (!rerun && existsSync(output) && readStamps()[name] === digest) return;
  // Standard output belongs to the command that we are preparing for.
  process.stderr.write(`cutscene-catalog: ${name}... `);
  const start = Date.now();
  work();
  console.error(`done in ${Math.ceil((Date.now() - start) / 1000)} s`);
  writeFileSync(STAMPS, JSON.stringify({ ...readStamps(), [name]: digest }));
}

/** Starting and testing need no type check; `npm run typecheck` makes it. */
function compile() {
  const { transformFileSync } = createRequire(import.meta.url)('@swc/core');
  for (const name of existsSync('dist') ? readdirSync('dist') : []) {
    if (name !== 'web') rmSync(join('dist', name), { recursive: true });
  }
  for (const file of readdirSync('src', { recursive: true }).filter((name) => /\.tsx?$/.test(name))) {
    const output = join('dist', file.replace(/\.tsx?$/, '.js'));
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, transformFileSync(join('src', file)).code);
  }
  // `npm link` points at this file, and made only the old one executable.
  chmodSync('dist/cli/main.js', 0o755);
}

try {
  step('installing', { inputs: [], output: TOOLS, rerun: false }, () => {
    if (justInstalled) return;
    // Both follow the lock file, but `npm ci` would first throw away all that is installed.
    const install = existsSync(TOOLS) ? 'install --no-save' : 'ci';
    // No dependency needs its install script, and that of sqlite3 compiles for minutes.
    run(`npm ${install} --include=dev --ignore-scripts --global=false --dry-run=false --loglevel=error`);
  });
  step(
    'generating the database client',
    { inputs: ['prisma/schema.prisma'], output: 'src/generated/prisma' },
    () => run('prisma generate --no-hints'),
  );
  step(
    'generating API types',
    {
      inputs: ['schema.graphql', 'codegen.yml', 'src/site', 'web/editor'],
      output: 'src/generated/graphql.ts',
    },
    () => run('graphql-codegen'),
  );
  step(
    'compiling',
    {
      inputs: ['src', '.swcrc', 'schema.graphql', 'codegen.yml', 'prisma/schema.prisma'],
      output: 'dist/cli/main.js',
    },
    compile,
  );
  if (withTypes) {
    // Compiling removes the old ones.
    step('declaring types', { inputs: ['tsconfig.json'], output: 'dist/index.d.ts' }, () =>
      run('tsc --noCheck --emitDeclarationOnly'),
    );
  }
  step(
    'bundling GraphiQL',
    { inputs: ['web/graphiql', 'vite.graphiql.config.js'], output: 'dist/web/graphiql' },
    () => run('vite build -c vite.graphiql.config.js'),
  );
  step(
    'bundling the site',
    {
      inputs: [
        'web/site',
        'src/render',
        'src/site',
        'vite.site.config.js',
        'web/player',
        'web/renderer',
        'src/core',
        'src/stage',
        'src/animation',
        'src/scenes',
        'src/formats',
        'vite.player.config.js',
        'web/studio',
        'vite.studio.config.js',
      ],
      output: 'dist/web/site',
    },
    () => {
      run('vite build -c vite.site.config.js');
      run('vite build -c vite.player.config.js');
      run('vite build -c vite.studio.config.js');
    },
  );
  step(
    'bundling the editor',
    { inputs: ['web', 'src', 'vite.editor.config.js'], output: 'dist/web/editor' },
    () => run('vite build -c vite.editor.config.js'),
  );
} catch (error) {
  if (error.status === undefined) throw error;
  console.error(`failed\n${error.stdout}${error.stderr}`);
  process.exit(1);
}
