import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Option } from 'commander';
import { exportLines, type LinesRequest } from '../../catalog/actions/export-lines.js';
import { importLines, type LinesImport } from '../../catalog/actions/import-lines.js';
import { InputError } from '../../core/input-error.js';
import { outputOf } from '../../disk/output.js';
import { outputGuard, withExistingCatalog, withFilledCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { dryRunOption, encodingOption, groundOption, jsonOption, outPath } from '../options.js';
import { printExport, printOutcomes } from '../output.js';
import { fontOption, intoOption } from '../run-import.js';
import { saveFiles } from '../save.js';
import { sheetsAmong } from '../sheets.js';

interface ExportFlags extends Omit<LinesRequest, 'languages'> {
  out: string;
  language?: string[];
  force?: boolean;
  json?: boolean;
}

async function writeLines(
  cli: Invocation,
  ids: string[],
  { out, language: languages, ...flags }: ExportFlags,
): Promise<void> {
  const format = flags.format ?? (/\.srt$/i.test(out) ? 'srt' : 'csv');
  const made = await withFilledCatalog(cli, (store) =>
    store.read((db) => exportLines(db, ids, { ...flags, format, languages })),
  );
  const isFile = /\.\w{2,4}$/.test(out) && !statSync(out, { throwIfNoEntry: false })?.isDirectory();
  if (isFile && !out.toLowerCase().endsWith(`.${format}`))
    throw new InputError(
      'INVALID_VALUE',
      `These lines are written as .${format}. Give --out such a file, or a folder.`,
      { file: out },
    );
  if (isFile && made.length > 1)
    throw new InputError(
      'INVALID_VALUE',
      `These are ${made.length} subtitle files, one for each scene and language. Give --out a folder.`,
      { file: out },
    );
  const outputs = made.map(({ name, text }) => outputOf(isFile ? basename(out) : name, text));
  const files = await saveFiles(cli, isFile ? dirname(out) : out, outputs, {
    ...flags,
    guard: outputGuard(cli),
  });
  printExport(cli, { files, removed: [], diagnostics: [] }, flags);
}

export const define: DefineCommand = (command, cli) => {
  command
    .command('export')
    .description('write the spoken lines of scenes or a collection as a sheet, or as subtitle files')
    .argument('<id...>', 'scenes of one collection, or the collection')
    .requiredOption('--out <path>', 'a file, or a folder', outPath(cli))
    .addOption(
      new Option('--format <format>', 'what to write (default: by --out, else csv)').choices(['csv', 'srt']),
    )
    .option('--language <names>', 'which languages, with commas between (default: all)', (text) =>
      text.split(/[\s,]+/).filter(Boolean),
    )
    .option('--unused', "add the lines of each scene's text table that no scene shows")
    .option('--force', 'replace existing files')
    .addOption(jsonOption())
    .action((ids: string[], flags: ExportFlags) => writeLines(cli, ids, flags));
  command
    .command('import')
    .description('bring sheets and subtitle files into a mod: all of them, or none')
    .argument('<file...>')
    .addOption(intoOption().makeOptionMandatory())
    .addOption(groundOption())
    .option('--language <name>', 'read only this column; the language of subtitle files')
    .addOption(encodingOption())
    .addOption(fontOption(cli))
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (paths: string[], flags: LinesImport & { font?: LinesImport['fonts']; json?: boolean }) => {
      const files = sheetsAmong(paths.map(cli.path), ['csv', 'tsv', 'srt']);
      printOutcomes(
        cli,
        await withExistingCatalog(cli, (store) => importLines(store, files, { ...flags, fonts: flags.font })),
        flags,
      );
    });
};
