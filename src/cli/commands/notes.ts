import { Option } from 'commander';
import { exportNotes, type NotesRequest } from '../../catalog/actions/export-notes.js';
import { importNotes, type NotesImport } from '../../catalog/actions/import-notes.js';
import { acceptGuesses, guessSpeakers } from '../../catalog/actions/speaker-guesses.js';
import { count } from '../../core/wording.js';
import { withExistingCatalog, withFilledCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { csvOption, dryRunOption, jsonOption, outPath, wholeNumber } from '../options.js';
import { printRows, type TableFormat } from '../rows.js';
import { printSheetImport, saveSheets, sheetsAmong, withSheetOptions, type SaveFlags } from '../sheets.js';

interface SpeakerFlags extends TableFormat {
  confidence: number;
  accept?: boolean;
  dryRun?: boolean;
}

async function speakers(
  cli: Invocation,
  id: string,
  { confidence, accept, dryRun, ...format }: SpeakerFlags,
): Promise<void> {
  const request = { id, leastConfidence: confidence / 100 };
  const lines = await withFilledCatalog(cli, async (store) => {
    const guessed = await store.read((db) => guessSpeakers(db, request));
    if (accept) await acceptGuesses(store, { ...request, dryRun });
    return guessed;
  });
  const rows = lines.map((line) => ({ ...line, confidence: Math.round(100 * line.confidence) }));
  await printRows(cli, ['scene', 'key', 'speaker', 'confidence', 'text'], rows, format);
  if (rows.length === 0)
    cli.say(
      "There is nothing to guess. That takes a line with no speaker, and a jaw that moves in the scene's IFP.",
    );
  else if (accept && !dryRun)
    cli.say(`Stored the speakers of ${count(rows.length, 'line')}. "cutscenes undo" takes that back.`);
  else cli.say('These are guesses, from whose jaw moves. Nothing was stored: --accept stores them.');
}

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

  command
    .command('speakers')
    .description('guess who says each line that has no speaker')
    .argument('<id>', 'a scene or a collection')
    .option('--confidence <percent>', 'leave out the guesses below this', wholeNumber(0, 100), 0)
    .option('--accept', "make the guesses the lines' speakers")
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .addOption(csvOption())
    .action((id: string, flags: SpeakerFlags) => speakers(cli, id, flags));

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
