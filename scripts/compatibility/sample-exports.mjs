// What users keep outside a catalog: the sources of mods, and sheets.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { run } from '../../dist/cli/run.js';

const contentsOf = (mod, game) => `{
  diff(from: "${game}", to: "${mod}") { files { name kind } }
  collection(name: "${mod}") { fonts { language map } limits { name value } }
  scenes(filter: { collection: "${mod}", hasFiles: true, inherited: true }) {
    nodes {
      name description mission
      durationMs
      sound { durationMs isOwn }
      ... on ClassicScene { scenery { area } }
      cast { character animations { name } }
      subtitles { key speaker startMs durationMs translations { language text } }
    }
  }
}`;

/** By mod, a query for all that it holds. Its answer does not name the mod, so a copy must give the same. */
export const MODS = { dub: contentsOf('dub', 'demo-sa'), law: contentsOf('law', 'vc') };

const EXPORTS = [
  ...Object.keys(MODS).map((mod) => [`source/${mod}`, 'export', mod, '--as', 'source']),
  ...['csv', 'xlsx', 'srt', 'vtt', 'ass'].map((format) => [
    `lines/${format}`,
    'lines',
    'export',
    'dub/dock1a',
    '--format',
    format,
  ]),
  ...['csv', 'xlsx'].map((format) => [`notes/${format}`, 'notes', 'export', 'dub', '--format', format]),
];

/** Writes them below `out`, and gives them by path. */
export async function exportsOf(db, out) {
  for (const [folder, ...args] of EXPORTS) {
    let printed = '';
    const stream = { write: (text) => (printed += text) };
    const io = { stdout: stream, stderr: stream, env: {}, signal: () => undefined };
    assert.equal(await run([...args, '--out', join(out, folder), '--db', db], io), 0, printed);
  }
  const paths = globSync('**', { cwd: out, dot: true }).sort();
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(out, path))]));
}
