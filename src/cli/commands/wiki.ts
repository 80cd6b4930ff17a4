import { type Command, Option } from 'commander';
import { queryRunner, type RunQuery } from '../../api/run-query.js';
import { collectionText, isSubtitleFormat, modelText, sceneText } from '../../site/published-text.js';
import { outputGuard, withFilledCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { outPath } from '../options.js';
import { saveFile } from '../save.js';

const FORMATS = { mediawiki: 'MEDIAWIKI', markdown: 'MARKDOWN', srt: 'SRT', vtt: 'VTT' } as const;

interface WikiOptions {
  format: keyof typeof FORMATS;
  language?: string;
  out?: string;
  force?: boolean;
}

async function textOf(
  command: Command,
  cli: Invocation,
  query: RunQuery,
  id: string,
  options: WikiOptions,
): Promise<string> {
  const format = FORMATS[options.format];
  const model = /^model:(.*)$/is.exec(id)?.[1];
  if (model === undefined && /[/\\]/.test(id)) {
    const { text, caveat } = await sceneText(query, id, format, options.language);
    if (caveat) cli.say(caveat);
    return text;
  }
  if (isSubtitleFormat(format))
    return command.error(`error: --format ${options.format} takes a scene, such as sa/prolog1.`);
  return model === undefined ? collectionText(query, id, format) : modelText(query, model, format);
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<id>', 'a scene such as sa/prolog1, model:NAME, or a collection')
    .addOption(
      new Option('--format <format>', 'what to print').choices(Object.keys(FORMATS)).default('mediawiki'),
    )
    .option('--language <name>', "the GXT file of a scene's lines (default: English, if imported)")
    .option('--out <file>', 'write a UTF-8 file, which ">" in PowerShell does not', outPath(cli))
    .option('--force', 'replace an existing file')
    .action(async (id: string, options: WikiOptions) => {
      const text = await withFilledCatalog(cli, (store) =>
        textOf(command, cli, queryRunner(store), id, options),
      );
      if (!text) cli.say(`"${id}" has no subtitles.`);
      else if (options.out) await saveFile(cli, options.out, text, { ...options, guard: outputGuard(cli) });
      else cli.print(text);
    });
};
