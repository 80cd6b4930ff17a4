import { Option } from 'commander';
import { EXPORT_FORMS, exportTo, type ExportRequest } from '../../catalog/actions/export.js';
import { outputGuard, withFilledCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { fpsOption, jsonOption, outPath, shipOption } from '../options.js';
import { printExport } from '../output.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<id...>', 'scenes, animation files, games or mods')
    .requiredOption('--out <folder>', 'where to write', outPath(cli))
    .addOption(new Option('--as <form>', 'what to write').choices(EXPORT_FORMS).default('files'))
    .option('--name <name>', "the mod's name (default: its name in the catalog)")
    .addOption(shipOption())
    .option('--try', 'with --as mod: add a CLEO script that plays each changed scene on a typed word')
    .addOption(
      fpsOption(
        "with --as glb: a scene's frame rate (default: 30), or how many of a .x file's keys make a second",
      ),
    )
    .option('--with-set', "with --as glb: add the part of the game's map around the scene")
    .option('--force', 'replace existing files')
    .addOption(jsonOption())
    .action((ids: string[], options: ExportRequest & { json?: boolean }) =>
      withFilledCatalog(cli, async (store) =>
        printExport(
          cli,
          await exportTo(store, ids, { ...options, guard: outputGuard(cli), signal: cli.signal() }),
          options,
        ),
      ),
    );
};
