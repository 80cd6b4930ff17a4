// Usage: npm run blender -- OUT_FOLDER [MODEL.x CLIP_LIST]. Has Blender open a scene and a split model, and render each.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const [
  out,
  model = pathOf('../../seed/demo/demo-x/robot.x'),
  clips = pathOf('../../seed/demo/demo-x/robot-clips.txt'),
] = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? '', path));
if (!out) {
  console.error('Usage: npm run blender -- OUT_FOLDER [MODEL.x CLIP_LIST]');
  process.exit(2);
}

const run = (program, ...args) => execFileSync(program, args, { stdio: 'inherit' });
const cutscenes = (...args) => run(process.execPath, pathOf('../../dist/cli/main.js'), ...args);
const db = ['--db', join(out, 'catalog.db')];

mkdirSync(out, { recursive: true });
cutscenes('import', pathOf('../../seed/demo/demo-sa'), '--into', 'demo', ...db);
cutscenes('export', 'demo/dock1a', '--as', 'glb', '--out', out, '--force', ...db);
cutscenes('split', model, '--clips', clips, '--set', 'all', '--out', join(out, 'model.glb'), '--force');
for (const [name, frame] of [
  ['dock1a', '180'],
  ['model', '10'],
]) {
  const script = ['--python-exit-code', '1', '-P', pathOf('render.py'), '--', join(out, name), frame];
  run('blender', '-b', '--factory-startup', ...script);
}
