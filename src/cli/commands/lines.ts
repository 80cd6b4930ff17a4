import { statSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { Option } from 'commander';
import { exportLines, LINES_FORMATS, type LinesRequest } from '../../catalog/actions/export-lines.js';
import { importLines, type LinesImport } from '../../catalog/actions/import-lines.js';
import { InputError } from '../../core/input-error.js';
import { count } from '../../core/wording.js';
import { withExistingCatalog, withFilledCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { groundOption, jsonOption, outPath } from '../options.js';
import { fontOption, intoOption } from '../run-import.js';
import { printSheetImport, saveSheets, sheetsAmong, withSheetOptions } from '../sheets.js';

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
  const extension = extname(out).slice(1).toLowerCase();
  const format = flags.format ?? LINES_FORMATS.find((own) => own === extension) ?? 'csv';
  const isFile = /\.\w{2,4}$/.test(out) && !statSync(out, { throwIfNoEntry: false })?.isDirectory();
  const refuse = (message: string): never => {
    throw new InputError('INVALID_VALUE', message, { file: out });
  };
  if (isFile && extension !== format)
    refuse(`These lines are written as .${format}. Give --out such a file, or a folder.`);
  await withFilledCatalog(cli, async (store) => {
    const made = await store.read((db) => exportLines(db, ids, { ...flags, format, languages }));
    if (isFile && made.length > 1)
      refuse(
        `These are ${made.length} subtitle files, one for each scene and language. Give --out a folder.`,
      );
    const files = isFile ? made.map((file) => ({ ...file, name: basename(out) })) : made;
    await saveSheets(cli, store, ids[0] ?? '', files, { ...flags, out: isFile ? dirname(out) : out });
  });
}

export const define: DefineCommand = (command, cli) => {
  command
    .command('export')
    .description('write the spoken lines of scenes, a game or a mod as a sheet, or as subtitle files')
    .argument('<id...>', 'a game or a mod, or some scenes of one')
    .requiredOption('--out <path>', 'a file, or a folder', outPath(cli))
    .addOption(
      new Option('--format <format>', 'what to write (default: what --out ends in, or else csv)').choices(
        LINES_FORMATS,
      ),
    )
    .option('--language <names>', 'which languages, with commas between (default: all)', (text) =>
      text.split(/[\s,]+/).filter(Boolean),
    )
    .option('--unused', "add the lines of each scene's text table that no scene shows")
    .option('--force', 'replace existing files')
    .addOption(jsonOption())
    .action((ids: string[], flags: ExportFlags) => writeLines(cli, ids, flags));
  withSheetOptions(
    command
      .command('import')
      .description('merge what was changed in sheets and subtitle files into a mod')
      .argument('<file...>', 'sheets or subtitle files, or folders that hold them')
      .addOption(intoOption().makeOptionMandatory())
      .addOption(groundOption())
      .option('--language <name>', 'the one language to read from a sheet, or the language of subtitle files')
      .option('--words-only', 'take only the words, and leave the times as they are')
      .addOption(fontOption(cli)),
  ).action(async (paths: string[], flags: LinesImport & { font?: LinesImport['fonts']; json?: boolean }) => {
    const files = sheetsAmong(paths.map(cli.path), [...LINES_FORMATS, 'tsv', 'ssa']);
    const report = await withExistingCatalog(cli, (store) =>
      importLines(store, files, { ...flags, fonts: flags.font }),
    );
    printSheetImport(cli, report, flags);
    for (const { language, total, unchanged } of flags.json ? [] : report.progress)
      cli.print(
        `${language}: ${unchanged.toLocaleString('en')} of ${count(total, 'line')} still as in the game.`,
      );
  });
};
