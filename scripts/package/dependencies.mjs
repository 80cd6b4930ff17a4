import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

/** What never runs in the package: types, source maps, tests, and builds for other systems and databases. */
const UNUSED = [
  /\.(map|[cm]?ts|md|flow|markdown)$/i,
  /^(test|tests|docs|examples?|benchmarks?|\.github)\//,
  /^prebuilds\/(?!win32-x64\/)/,
  /^runtime\/query_compiler_(?!small_bg\.sqlite\.(wasm-base64\.)?mjs$)/,
  /\.(c|cpp|h)$/,
];

function lockedPackages(project) {
  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  return Object.entries(packages)
    .filter(([path]) => path)
    .map(([path, entry]) => ({ ...entry, path, name: path.split('node_modules/').at(-1) }));
}

/** The installed packages that the lock file says the product needs on Windows x64. */
export function productionPackages(project) {
  return lockedPackages(project)
    .filter(({ dev, devOptional }) => !dev && !devOptional)
    .filter(({ os = ['win32'], cpu = ['x64'] }) => os.includes('win32') && cpu.includes('x64'))
    .map(({ path }) => {
      const cwd = join(project, path);
      if (!existsSync(cwd)) throw new Error(`${path} is not installed. Run "npm ci --os=win32 --cpu=x64".`);
      const all = globSync('**', { cwd, ignore: 'node_modules' }).sort();
      return { path, files: all.filter((file) => !UNUSED.some((pattern) => pattern.test(file))) };
    });
}

/** The packages that are built into the pages, by the lists that Vite writes beside each bundle. */
export function bundledPackages(project) {
  const lists = globSync('dist/web/*/*licenses.txt', { cwd: project, absolute: true })
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');
  return lockedPackages(project).filter(({ name, version }) => lists.includes(`\n## ${name} - ${version} `));
}
