import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { moddedGame } from './modded-game.js';
import { tempFolder } from './temp.js';

/** The made-up game with an empty mod "m", and a folder in which a translator keeps files. */
export async function translatorsDesk() {
  const bench = await moddedGame('m');
  const folder = tempFolder();
  return {
    ...bench,
    folder,
    /** Exports lines to a file of the folder, and gives its text. */
    async out(name, id = 'm') {
      const { stderr, status } = await bench.run(
        'lines',
        'export',
        id,
        '--out',
        join(folder, name),
        '--force',
        '--language',
        'american',
      );
      if (status !== 0) throw new Error(stderr);
      return readFileSync(join(folder, name), 'utf8');
    },
    /** Saves a file in the folder, and imports it into the mod. */
    bring(name, content, ...flags) {
      writeFileSync(join(folder, name), content);
      return bench.run('lines', 'import', join(folder, name), '--into', 'm', ...flags);
    },
    shown: () => bench.lines('m/prolog1'),
  };
}
