import { exportNotes } from '../../catalog/actions/export-notes.js';
import { importNotes, type NotesImport } from '../../catalog/actions/import-notes.js';
import { outputOf } from '../../disk/output.js';
import { outputGuard, withExistingCatalog, withFilledCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption, encodingOption, jsonOption, outPath } from '../options.js';
import { printExport, printOutcomes } from '../output.js';
import { saveFiles } from '../save.js';
import { sheetsAmong } from '../sheets.js';

export const define: DefineCommand = (command, cli) => {
  command
    .command('export')
    .description("write sheets of a collection's scenes, characters and speakers")
    .argument('<collection>')
    .requiredOption('--out <folder>', 'where to write', outPath(cli))
    .option('--language <name>', 'the GXT file of the lines shown beside their speakers')
    .option('--force', 'replace existing files')
    .addOption(jsonOption())
    .action(
      async (
        collection: string,
        flags: { out: string; language?: string; force?: boolean; json?: boolean },
      ) => {
        const sheets = await withFilledCatalog(cli, (store) =>
          store.read((db) => exportNotes(db, collection, flags.language)),
        );
        const outputs = sheets.map(({ name, text }) => outputOf(name, text));
        const files = await saveFiles(cli, flags.out, outputs, { ...flags, guard: outputGuard(cli) });
        printExport(cli, { files, removed: [], diagnostics: [] }, flags);
      },
    );

  command
    .command('import')
    .description('bring such sheets back: all of them, or none; an empty cell clears its value')
    .argument('<file...>')
    .option('--collection <name>', 'for rows that name none')
    .addOption(encodingOption())
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (paths: string[], flags: NotesImport & { json?: boolean }) => {
      const files = sheetsAmong(paths.map(cli.path), ['csv', 'tsv']);
      printOutcomes(cli, await withExistingCatalog(cli, (store) => importNotes(store, files, flags)), flags);
    });
};
