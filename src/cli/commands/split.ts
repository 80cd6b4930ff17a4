import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Option } from 'commander';
import {
  type ClipReport,
  splitIntoFiles,
  type SplitOptions,
  type SplitResult,
  splitSets,
} from '../../animation/split.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { type Output, outputOf, safeFileName } from '../../disk/output.js';
import { readClipList } from '../../formats/clip-list/read.js';
import { MAX_DWORD, type XDocument } from '../../formats/x/document.js';
import { readX } from '../../formats/x/read.js';
import { zlib } from '../../kinds/codecs.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { jsonOption, outPath, readInput, wholeNumber } from '../options.js';
import { formatDiagnostic, printRows } from '../output.js';
import { saveFiles } from '../save.js';

interface Flags {
  clips: string;
  out: string;
  unit: 'key' | 'tick';
  set?: string;
  each?: boolean;
  step?: number;
  keepSource?: boolean;
  force?: boolean;
  json?: boolean;
}

function chosenSets(
  { sets }: XDocument,
  choice: string | undefined,
): Pick<SplitOptions, 'setIndex' | 'allSets'> {
  if (choice?.toLowerCase() === 'all') return { allSets: true };
  if (sets.length === 0 || (choice === undefined && sets.length === 1)) return {};
  const setIndex = sets.findIndex(
    ({ name }, index) =>
      choice !== undefined && (choice === String(index) || choice.toLowerCase() === name?.toLowerCase()),
  );
  if (setIndex >= 0) return { setIndex };
  const choices = sets.map(({ name }, index) => `${index} (${name ?? 'unnamed'})`).join(', ');
  const fault = choice === undefined ? `It has ${sets.length} animation sets.` : `It has no set "${choice}".`;
  throw new InputError('NOT_FOUND', `${fault} Give --set one of: ${choices}; or "all" to cut them together.`);
}

async function split(cli: Invocation, path: string, flags: Flags): Promise<void> {
  const clips = readInput(flags.clips, readClipList);
  const isFolder =
    flags.each || /[/\\]$/.test(flags.out) || statSync(flags.out, { throwIfNoEntry: false })?.isDirectory();
  const folder = isFolder ? flags.out : dirname(flags.out);
  const rows: (ClipReport & { file: string })[] = [];

  function* outputsOf(results: Iterable<SplitResult>): Iterable<Output> {
    for (const { bytes, clips: made, diagnostics } of results) {
      const name = flags.each ? safeFileName(`${made[0]?.name}.x`) : basename(isFolder ? path : flags.out);
      rows.push(...made.map((clip) => ({ ...clip, file: join(folder, name) })));
      for (const diagnostic of diagnostics) cli.say(formatDiagnostic({ ...diagnostic, file: path }));
      yield outputOf(name, bytes);
    }
  }

  const cut = (bytes: Buffer): Iterable<SplitResult> => {
    const unit = flags.unit === 'key' ? 'KEY' : 'TICK';
    const options = {
      ...chosenSets(readX(bytes, zlib), flags.set),
      clips,
      unit,
      stepTicks: flags.step,
      keepSource: flags.keepSource,
    } as const;
    try {
      return flags.each ? splitIntoFiles(bytes, options, zlib) : [splitSets(bytes, options, zlib)];
    } catch (error) {
      // A fault in a clip is shown where the user wrote it.
      const [argument, index] = (error instanceof InputError && error.place.field) || [];
      if (!(error instanceof InputError) || argument !== 'clips') throw error;
      throw new InputError(error.code, error.message, {
        file: flags.clips,
        line: clips[Number(index)]?.line,
      });
    }
  };
  await saveFiles(cli, folder, outputsOf(readInput(path, cut, LIMITS.animationBytes)), flags);
  if (flags.json) return cli.printJson(rows);
  const columns = ({ name, keyTimeCount, lastTick, fromTick, toTick, file }: (typeof rows)[number]) => ({
    clip: name,
    keys: keyTimeCount,
    'last tick': lastTick,
    'source ticks': `${fromTick}-${toTick}`,
    file,
  });
  printRows(cli, ['clip', 'keys', 'last tick', 'source ticks', 'file'], rows.map(columns), {});
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<file.x>')
    .requiredOption('--clips <file>', 'lines of "name from to", or JSON', cli.path)
    .requiredOption('--out <path>', 'the file to write; a folder with --each', outPath(cli))
    .addOption(
      new Option('--unit <unit>', 'what the ranges count; keys count from 1')
        .choices(['key', 'tick'])
        .default('key'),
    )
    .option('--set <set>', 'which set: its number from 0, its name, or "all"')
    .addOption(new Option('--each', 'write one file for each clip').conflicts('keepSource'))
    .option('--step <ticks>', 'space the keys by a fixed step', wholeNumber(1, MAX_DWORD))
    .option('--keep-source', 'keep the set that is cut')
    .option('--force', 'replace existing files')
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => split(cli, cli.path(path), flags));
};
