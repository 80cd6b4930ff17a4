import { InvalidArgumentError, Option } from 'commander';
import { count } from '../../core/wording.js';
import { type RenderOptions, renderScenes } from '../../studio/render.js';
import { outputGuard, withFilledCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { heightOption, jsonOption, outPath } from '../options.js';
import { whileDrawing } from '../progress.js';

function seconds(text: string): number {
  const [, minutes = '0', rest] = /^(?:(\d+):)?(\d+(?:[.,]\d+)?)$/.exec(text) ?? [];
  if (rest === undefined)
    throw new InvalidArgumentError('Give seconds, such as 12.5, or a time such as 1:05.');
  return Math.round(1000 * (60 * Number(minutes) + Number(rest.replace(',', '.')))) / 1000;
}

const endOption = (flag: string, description: string): Option =>
  new Option(`${flag} <seconds>`, description).argParser(seconds).implies({ video: true });

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<id...>', 'scenes')
    .requiredOption('--out <folder>', 'where to write', outPath(cli))
    .addOption(
      new Option('--at <seconds>', 'draw this moment (default: the middle of each shot)')
        .argParser(seconds)
        .conflicts(['video', 'from', 'to']),
    )
    .option('--video', "make a WebM video, with the scene's sound")
    .addOption(endOption('--from', 'make a video that starts here'))
    .addOption(endOption('--to', 'make a video that ends here'))
    .option('--beside <id>', 'draw another scene at the right, such as the one of the game')
    .option('--language <name>', 'of the subtitles (default: american)')
    .option('--no-subtitles', 'leave out the subtitles')
    .addOption(heightOption('of the picture'))
    .option('--force', 'replace files that this command did not draw')
    .addOption(jsonOption())
    .action((ids: string[], options: RenderOptions & { json?: boolean }) =>
      withFilledCatalog(cli, async (store) => {
        const report = await whileDrawing(cli, 'Drawing', (drawing) =>
          renderScenes(store, ids, { ...options, ...drawing, guard: outputGuard(cli) }),
        );
        if (options.json) return cli.printJson(report);
        for (const note of report.notes) cli.say(note);
        cli.print(report.files.join('\n'));
        const kept = report.kept > 0 ? `, and kept ${report.kept} that had not changed` : '';
        cli.say(`Drew ${count(report.drawn, options.video ? 'video' : 'picture')}${kept}.`);
      }),
    );
};
