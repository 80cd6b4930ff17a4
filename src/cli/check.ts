import { Command, InvalidArgumentError } from 'commander';
import { checkPaths, type CheckOptions } from '../catalog/check-paths.js';
import { count } from '../core/wording.js';
import { isError } from '../core/diagnostic.js';
import { GAMES, type Game } from '../core/game.js';
import { requireRaisable, type GameLimits } from '../scenes/game-limits.js';
import { gameOption, jsonOption, keyOption, usage } from './options.js';
import { EXIT, formatDiagnostic, print, printJson, tally } from './output.js';

function collectLimit(text: string, earlier?: GameLimits): GameLimits {
  const [, name, value] = /^(\w+)=(\d+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give NAME=NUMBER, such as subtitles=128.');
  requireRaisable(Object.keys(GAMES) as Game[], name, Number(value));
  return { ...earlier, [name]: Number(value) };
}

export const command: Command = new Command('check')
  .description('find what would crash the game or be misread, with no catalog')
  .argument('<path...>')
  .option('--fix', 'repair what has one right repair, keeping a .bak of each file')
  .option(
    '--limit <name=number>',
    'raise a limit, for owners of limit adjusters (repeatable)',
    usage(collectLimit),
  )
  .addOption(gameOption())
  .addOption(keyOption())
  .addOption(jsonOption())
  .action((paths: string[], options: CheckOptions & { limit?: GameLimits; json?: boolean }) => {
    const report = checkPaths(paths, { ...options, limits: options.limit });
    if (report.diagnostics.some(isError)) process.exitCode = EXIT.badInput;
    if (options.json) return printJson(report);
    for (const { file, backup } of report.fixed) print(`${file}: repaired; the original is ${backup}`);
    for (const diagnostic of report.diagnostics) print(formatDiagnostic(diagnostic));
    print(
      `Checked ${count(report.fileCount, 'file')}: ${report.diagnostics.length > 0 ? tally(report.diagnostics) : 'nothing is wrong'}.`,
    );
  });
