import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { portOf } from '../client.mjs';
import { median, pathOf, timed } from '../measure.mjs';

const ROUNDS = 2;

async function timedInClone(workspace, work) {
  const cwd = join(workspace.folder, 'clone');
  execFileSync('git', ['clone', '--quiet', pathOf('..'), cwd], { stdio: 'ignore' });
  try {
    return await work(cwd);
  } finally {
    rmSync(cwd, { recursive: true, maxRetries: 5 });
  }
}

const install = async (cwd) =>
  (await timed(() => execSync('npm ci --ignore-scripts', { cwd, stdio: 'ignore' }))).ms;

/** Until the home page, with the demo, has been served. */
async function start(cwd) {
  const isWindows = process.platform === 'win32';
  const npm = spawn('npm start -- --port 0', {
    cwd,
    shell: true,
    detached: !isWindows,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closed = once(npm, 'close');
  const { ms } = await timed(async () => (await fetch(`http://127.0.0.1:${await portOf(npm)}/`)).text());
  if (isWindows) execSync(`taskkill /T /F /PID ${npm.pid}`);
  else process.kill(-npm.pid);
  npm.stdout.resume();
  await closed;
  return ms;
}

export async function freshClone(workspace) {
  const [starts, installs] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    installs.push(await timedInClone(workspace, install));
    starts.push(await timedInClone(workspace, start));
  }
  const ms = [starts, installs].map(median);
  return [{ work: 'npm start in a fresh clone', against: 'npm ci --ignore-scripts', ms, most: 1.4 }];
}
