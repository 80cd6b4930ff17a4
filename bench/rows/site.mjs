import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, runNode } from '../measure.mjs';

async function writeSite(workspace, name) {
  const out = join(workspace.folder, 'site');
  const { stdout, megabytes } = await runNode(
    CLI,
    'site',
    '--out',
    out,
    '--json',
    '--db',
    await workspace.catalog(name),
  );
  rmSync(out, { recursive: true });
  return { megabytes, pages: JSON.parse(stdout).pageCount };
}

export async function siteMemory(workspace) {
  const [small, large] = [await writeSite(workspace, 'small'), await writeSite(workspace, 'large')];
  assert(large.pages > 5 * small.pages);
  const work = `Peak memory of a site of ten times the scenes (${large.pages} pages)`;
  return [{ work, against: 'stock size', megabytes: [large.megabytes, small.megabytes], most: 1.5 }];
}
