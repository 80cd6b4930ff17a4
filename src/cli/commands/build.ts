import { buildMod, type BuildRequest } from '../../catalog/actions/build.js';
import { catalogGuard } from '../../disk/places.js';
import type { DefineCommand } from '../invocation.js';
import { encodingOption, jsonOption, keyOption, outPath, shipOption } from '../options.js';
import { printExport } from '../output.js';
import { withProgress } from '../progress.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<source>', 'the folder that "export --as source" wrote')
    .argument('<game-folder>', 'the folder in which the game is installed')
    .requiredOption('--out <folder>', 'where to write', outPath(cli))
    .option('--name <name>', "the mod's name (default: the one in cutscene-mod.json)")
    .addOption(shipOption())
    .addOption(keyOption(cli))
    .addOption(encodingOption())
    .option('--force', 'replace existing files')
    .addOption(jsonOption())
    .action(async (source: string, game: string, flags: BuildRequest & { json?: boolean }) => {
      const [from, folder] = [source, game].map(outPath(cli)) as [string, string];
      const request = { ...flags, guard: catalogGuard(cli.catalogPath), signal: cli.signal() };
      printExport(
        cli,
        await withProgress(cli, 'Reading the game', (onProgress) =>
          buildMod(from, folder, { ...request, onProgress }),
        ),
        flags,
      );
    });
};
