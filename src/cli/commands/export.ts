import { Option } from 'commander';
import { EXPORT_FORMS, exportAs, type ExportForm } from '../../catalog/export/export.js';
import { isError } from '../../core/diagnostic.js';
import { withFilledCatalog } from '../catalog.js';
import { jsonOption, outPath } from '../options.js';
import { formatDiagnostic } from '../output.js';
import { saveFiles } from '../save.js';
import type { DefineCommand } from '../invocation.js';

interface ExportOptions {
  out: string;
  as: ExportForm;
  name?: string;
  force?: boolean;
  json?: boolean;
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<id...>', 'scenes, animation files or collections')
    .requiredOption('--out <folder>', 'where to write', outPath(cli))
    .addOption(new Option('--as <form>', 'what to write').choices(EXPORT_FORMS).default('files'))
    .option('--name <name>', "the mod's name (default: the collection's)")
    .option('--force', 'replace existing files')
    .addOption(jsonOption())
    .action((ids: string[], options: ExportOptions) =>
      withFilledCatalog(cli, async ({ reader }) => {
        const { outputs, diagnostics } = await exportAs(reader, options.as, ids, options.name);
        const files = await saveFiles(cli, options.out, outputs, options);
        if (options.json) return cli.printJson({ files, diagnostics });
        for (const file of files) cli.print(file);
        for (const diagnostic of diagnostics) cli.say(formatDiagnostic(diagnostic));
        if (diagnostics.some(isError))
          cli.say('The mod is written, but with these errors the game may crash.');
      }),
    );
};
