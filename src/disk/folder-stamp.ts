import { statSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

/** FAT keeps a file's time to two seconds, so a file this new could change again and keep its time. */
const COARSEST_TICK_MS = 2000;

/**
 * The names, sizes and times of all that lies in a folder, read with no file opened. Null where those cannot show
 * that nothing changes.
 */
export function stampOfFolder(folder: string, isLeftOut: (path: string) => boolean): string | null {
  const settled = Date.now() - COARSEST_TICK_MS;
  // A mod loader writes its log whenever the game runs.
  const ignore = ['**/node_modules', '**/*.log'];
  const lines: string[] = [];
  try {
    if (!statSync(folder).isDirectory()) return null;
    for (const name of globSync('**', { cwd: folder, onlyFiles: false, ignore }).sort()) {
      if (isLeftOut(join(folder, name))) continue;
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      if (stats?.isFile() && stats.mtimeMs > settled) return null;
      // A copy keeps the time of its original, but not its ctime.
      lines.push(stats?.isFile() ? `${name} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : name);
    }
  } catch {
    // The import says what is wrong with it.
    return null;
  }
  return lines.join('\n');
}
