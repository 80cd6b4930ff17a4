import { Option } from 'commander';
import { exportNotes, type NotesRequest } from '../../catalog/actions/export-notes.js';
import { importNotes, type NotesImport } from '../../catalog/actions/import-notes.js';
import { withExistingCatalog, withFilledCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { jsonOption, outPath } from '../options.js';
import { printSheetImport, saveSheets, sheetsAmong, withSheetOptions, type SaveFlags } from '../sheets.js';

export const define: DefineCommand = (command, cli) => {
  command
    .command('export')
    .description("write sheets of a collection's scenes, characters and speakers")
    .argument('<collection>')
    .requiredOption('--out <folder>', 'where to write', outPath(cli))
    .addOption(new Option('--format <format>', 'what to write').choices(['xlsx', 'csv']).default('csv'))
    .option('--language <name>', 'the GXT file of the lines shown beside their speakers')
    .option('--force', 'replace existing files')
    .addOption(jsonOption())
    .action((collection: string, flags: NotesRequest & SaveFlags) =>
      withFilledCatalog(cli, async (store) => {
        const sheets = await store.read((db) => exportNotes(db, collection, flags));
        await saveSheets(cli, store, collection, sheets, flags);
      }),
    );

  withSheetOptions(
    command
      .command('import')
      .description('merge what was changed in such sheets; an emptied cell clears its note')
      .argument('<file...>')
      .option('--collection <name>', 'for rows that name none'),
  ).action(async (paths: string[], flags: NotesImport & { json?: boolean }) => {
    const files = sheetsAmong(paths.map(cli.path), ['xlsx', 'csv', 'tsv']);
    printSheetImport(cli, await withExistingCatalog(cli, (store) => importNotes(store, files, flags)), flags);
  });
};
