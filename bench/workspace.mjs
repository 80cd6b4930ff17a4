import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SCENE_COUNT as GTA4_SCENES } from './game/gta4.mjs';
import { SCENE_COUNT as SAN_ANDREAS_SCENES } from './game/san-andreas.mjs';
import { CLI, pathOf, runNode } from './measure.mjs';

const GAMES = {
  stock: { copies: 1, archiveBytes: 270_096_384, withModels: true },
  // These two have the smallest IFPs that hold every track.
  small: { copies: 1, archiveBytes: 0 },
  large: { copies: 10, archiveBytes: 0 },
  map: { copies: 1, isMap: true },
  largeMap: { copies: 10, isMap: true },
  wads: { copies: 0, isWads: true },
};

/** A temporary folder of generated games and their catalogs, each made when a row first needs it. */
export class Workspace {
  folder = mkdtempSync(join(tmpdir(), 'cutscenes-bench-'));

  async game(name) {
    const folder = join(this.folder, name);

    // In a process of its own: on Linux, a child's peak memory starts from its parent's.
    if (!existsSync(folder))
      await runNode(pathOf('processes/generate.mjs'), folder, JSON.stringify(GAMES[name]));
    return folder;
  }

  databasePath(name) {
    return join(this.folder, `${name}.db`);
  }

  removeDatabase(name) {
    for (const end of ['', '-wal', '-shm']) rmSync(this.databasePath(name) + end, { force: true });
  }

  /** Runs `cutscenes import`, and checks that it took every scene. `parts` are paths within the games' folder. */
  async import(name, parts = ['.']) {
    const folder = await this.game(name);
    const args = [
      'import',
      ...parts.map((part) => join(folder, part)),
      '--json',
      '--db',
      this.databasePath(name),
    ];
    const { stdout, ...figures } = await runNode(CLI, ...args);
    const { scenes, changed } = JSON.parse(stdout);
    assert.equal(scenes.length, GAMES[name].copies * (SAN_ANDREAS_SCENES + GTA4_SCENES));
    return { ...figures, changed };
  }

  async catalog(name) {
    if (!existsSync(this.databasePath(name))) await this.import(name);
    return this.databasePath(name);
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
