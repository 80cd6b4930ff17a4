// Usage: npm run bench [-- GROUP...]. docs/performance.md has the method and the figures.
import { cpus, totalmem } from 'node:os';
import Table from 'cli-table3';
import { edit, savedEdit } from './rows/edit.mjs';
import { film } from './rows/film.mjs';
import { freshClone } from './rows/fresh-clone.mjs';
import { largeImport, stockImport, wadImport } from './rows/import.mjs';
import { drawSet, findSet, mapImport } from './rows/map.mjs';
import { modelUses } from './rows/model-uses.mjs';
import { parseX } from './rows/parse-x.mjs';
import { pose } from './rows/pose.mjs';
import { scenePage } from './rows/scene-page.mjs';
import { siteMemory } from './rows/site.mjs';
import { sound } from './rows/sound.mjs';
import { startUp } from './rows/start-up.mjs';
import { text } from './rows/text.mjs';
import { xToGlb } from './rows/x-to-glb.mjs';
import { Workspace } from './workspace.mjs';

const GROUPS = {
  clone: freshClone,
  start: startUp,
  import: stockImport,
  scale: largeImport,
  wad: wadImport,
  uses: modelUses,
  page: scenePage,
  edit,
  save: savedEdit,
  text,
  site: siteMemory,
  film,
  pose,
  map: mapImport,
  set: findSet,
  draw: drawSet,
  x: parseX,
  glb: xToGlb,
  sound,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
if (!chosen.every((name) => Object.hasOwn(GROUPS, name))) {
  console.error(
    `Usage: npm run bench [-- GROUP...], where a group is one of: ${Object.keys(GROUPS).join(', ')}`,
  );
  process.exit(2);
}

const ratioOf = ({ ms, megabytes, counts, sides = ms ?? megabytes ?? counts }) =>
  sides && sides[0] / sides[1];
const isMiss = (row) => ratioOf(row) > row.most;
const duration = (ms) => (ms < 1000 ? `${ms.toPrecision(3)} ms` : `${(ms / 1000).toPrecision(3)} s`);

function cellsOf(row) {
  if (row.skipped) return [row.work, { colSpan: 6, content: `skipped: ${row.skipped}` }];
  const [own, other] =
    row.ms?.map(duration) ?? row.counts ?? row.megabytes.map((size) => `${size.toPrecision(3)} MB`);
  const verdict = isMiss(row) ? 'MISSED' : 'met';
  return [row.work, own, row.against, other, `${ratioOf(row).toFixed(2)}x`, `${row.most}x`, verdict];
}

const workspace = new Workspace();
process.on('exit', () => workspace.remove());
process.on('SIGINT', () => process.exit(130));

const rows = [];
for (const name of chosen) {
  console.error(`Measuring: ${name}`);
  rows.push(...(await GROUPS[name](workspace)));
}

const head = ['Work', 'Takes', 'Against', 'Which takes', 'Ratio', 'At most', ''];
const table = new Table({ head, style: { head: [], border: [], compact: true } });
table.push(...rows.map(cellsOf));
const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(
  `${table}\n${cpus().length} x ${cpus()[0]?.model}, ${memory}, ${process.platform}, Node ${process.version}`,
);
if (rows.some(isMiss)) process.exitCode = 1;
