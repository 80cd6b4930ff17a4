// Usage: add-script.mjs CATALOG SCRIPT. Times the import of a script into a copy of the catalog, with all else warm.
import assert from 'node:assert/strict';
import { copyFileSync, rmSync } from 'node:fs';
import { openCatalog } from '../../dist/index.js';
import { pathOf, timed } from '../measure.mjs';

const [original, script] = process.argv.slice(2);
const copy = `${original}.copy`;
copyFileSync(original, copy);
const catalog = await openCatalog(copy);
await catalog.import(pathOf('../seed/demo/demo-x'));
const { ms } = await timed(() => catalog.import(script, { game: 'sa' }));
const { scene } = await catalog.query('{ scene(id: "sa/intro1a") { scriptUses { order } } }');
assert(scene.scriptUses.length > 0);
await catalog.close();
rmSync(copy);
console.log(JSON.stringify({ ms }));
