// Usage: add-script.mjs CATALOG SCRIPT. Times the import of a script as that of a game's folder does it: before the
// scenes, in a process that is running already.
import assert from 'node:assert/strict';
import { openCatalog } from '../../dist/index.js';
import { pathOf, timed } from '../measure.mjs';

const [file, script] = process.argv.slice(2);
const catalog = await openCatalog(file);
await catalog.import(pathOf('../seed/demo/demo-x'));
const { ms } = await timed(() => catalog.import(script, { game: 'sa' }));
const { scene } = await catalog.query('{ scene(id: "sa/intro1a") { scriptUses { order } } }');
assert(scene.scriptUses.length > 0);
await catalog.close();
console.log(JSON.stringify({ ms }));
