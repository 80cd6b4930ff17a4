import { importSound } from '../../catalog/actions/sound.js';
import { LIMITS } from '../../core/limits.js';
import { withExistingCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption, jsonOption, readInput } from '../options.js';
import { printOutcomes } from '../output.js';
import { intoOption } from '../run-import.js';

interface Flags {
  scene: string;
  into?: string;
  dryRun?: boolean;
  json?: boolean;
}

export const define: DefineCommand = (command, cli) => {
  command
    .command('import')
    .description('give a scene a track, converted to what its game needs')
    .argument('<file>', 'a WAV, MP3 or Ogg Vorbis file')
    .requiredOption('--scene <id>', 'the scene, such as my-mod/intro1a, or sa/intro1a with --into')
    .addOption(intoOption())
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (typed: string, flags: Flags) => {
      const path = cli.path(typed);
      const file = { name: path, bytes: readInput(path, (bytes) => bytes, LIMITS.soundBytes) };
      printOutcomes(
        cli,
        await withExistingCatalog(cli, (store) => importSound(store, flags.scene, file, flags)),
        flags,
      );
    });
};
