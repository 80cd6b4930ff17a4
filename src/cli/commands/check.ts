import { InvalidArgumentError } from 'commander';
import { checkPaths, type CheckOptions } from '../../catalog/actions/check-paths.js';
import { isError } from '../../core/diagnostic.js';
import { GAMES, type Game } from '../../core/game.js';
import { count } from '../../core/wording.js';
import type { Fonts } from '../../kinds/kind.js';
import { requireRaisable, type GameLimits } from '../../scenes/game-limits.js';
import type { DefineCommand } from '../invocation.js';
import { encodingOption, gameOption, jsonOption, keyOption, usage } from '../options.js';
import { formatDiagnostic, tally } from '../output.js';
import { fontOption } from '../run-import.js';

function collectLimit(text: string, earlier?: GameLimits): GameLimits {
  const [, name, value] = /^(\w+)=(\d+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give NAME=NUMBER, such as subtitles=128.');
  requireRaisable(Object.keys(GAMES) as Game[], name, Number(value));
  return { ...earlier, [name]: Number(value) };
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<path...>', "files, folders, archives or a game's whole folder")
    .option('--fix', 'repair the faults that have only one possible repair, and keep a .bak of each file')
    .option(
      '--limit <name=number>',
      'raise a limit, such as subtitles=128, if you use a limit adjuster (repeatable)',
      usage(collectLimit),
    )
    .addOption(encodingOption())
    .addOption(fontOption(cli))
    .addOption(gameOption())
    .addOption(keyOption(cli))
    .addOption(jsonOption())
    .action(
      (paths: string[], options: CheckOptions & { limit?: GameLimits; font?: Fonts; json?: boolean }) => {
        const report = checkPaths(paths.map(cli.path), {
          ...options,
          limits: options.limit,
          fonts: options.font,
        });
        if (report.diagnostics.some(isError)) cli.fail();
        if (options.json) return cli.printJson(report);
        for (const { file, backup } of report.fixed)
          cli.print(`${file}: repaired; the original is ${backup}`);
        for (const diagnostic of report.diagnostics) cli.print(formatDiagnostic(diagnostic));
        cli.print(
          `Checked ${count(report.fileCount, 'file')}: ${report.diagnostics.length > 0 ? tally(report.diagnostics) : 'nothing is wrong'}.`,
        );
      },
    );
};
