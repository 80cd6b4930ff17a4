import { Command, Option } from 'commander';
import { EXPORT_FORMS, exportAs, type ExportForm } from '../catalog/export/export.js';
import { writeOutputs } from '../disk/write-outputs.js';
import { withoutStrayQuote } from '../disk/expand-paths.js';
import { isError } from '../core/diagnostic.js';
import { withFilledCatalog } from './catalog.js';
import { jsonOption } from './options.js';
import { formatDiagnostic, print, printJson, say } from './output.js';

interface ExportOptions {
  out: string;
  as: ExportForm;
  name?: string;
  force?: boolean;
  json?: boolean;
}

export const command: Command = new Command('export')
  .description('write files, a rebuilt archive, an installable mod or a cutscene list')
  .argument('<id...>', 'scenes, animation files or collections')
  .requiredOption('--out <folder>', 'where to write', withoutStrayQuote)
  .addOption(new Option('--as <form>', 'what to write').choices(EXPORT_FORMS).default('files'))
  .option('--name <name>', "the mod's name (default: the collection's)")
  .option('--force', 'replace existing files')
  .addOption(jsonOption())
  .action((ids: string[], options: ExportOptions) =>
    withFilledCatalog(command, async ({ reader }) => {
      const { outputs, diagnostics } = await exportAs(reader, options.as, ids, options.name);
      const files = writeOutputs(options.out, outputs, options);
      if (options.json) return printJson({ files, diagnostics });
      for (const file of files) print(file);
      for (const diagnostic of diagnostics) say(formatDiagnostic(diagnostic));
      if (diagnostics.some(isError)) say('The mod is written, but with these errors the game may crash.');
    }),
  );
