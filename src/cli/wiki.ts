import { basename, dirname } from 'node:path';
import { Command, Option } from 'commander';
import { queryRunner, type RunQuery } from '../api/run-query.js';
import { outputOf } from '../disk/output.js';
import { writeOutputs } from '../disk/write-outputs.js';
import { collectionText, isSubtitleFormat, modelText, sceneText } from '../site/published-text.js';
import { withFilledCatalog } from './catalog.js';
import { print, say } from './output.js';

const FORMATS = { mediawiki: 'MEDIAWIKI', markdown: 'MARKDOWN', srt: 'SRT', vtt: 'VTT' } as const;

interface WikiOptions {
  format: keyof typeof FORMATS;
  language?: string;
  out?: string;
  force?: boolean;
}

async function textOf(query: RunQuery, id: string, options: WikiOptions): Promise<string> {
  const format = FORMATS[options.format];
  const model = /^model:(.*)$/is.exec(id)?.[1];
  if (model === undefined && /[/\\]/.test(id)) {
    const { text, caveat } = await sceneText(query, id, format, options.language);
    if (caveat) say(caveat);
    return text;
  }
  if (isSubtitleFormat(format))
    return command.error(`error: --format ${options.format} takes a scene, such as sa/prolog1.`);
  return model === undefined ? collectionText(query, id, format) : modelText(query, model, format);
}

export const command: Command = new Command('wiki')
  .description('print wiki text to paste, or a subtitle file')
  .argument('<id>', 'a scene such as sa/prolog1, model:NAME, or a collection')
  .addOption(
    new Option('--format <format>', 'what to print').choices(Object.keys(FORMATS)).default('mediawiki'),
  )
  .option('--language <name>', "the GXT file of a scene's lines (default: English, if imported)")
  .option('--out <file>', 'write a UTF-8 file, which ">" in PowerShell does not')
  .option('--force', 'replace an existing file')
  .action(async (id: string, options: WikiOptions) => {
    const text = await withFilledCatalog(command, (store) => textOf(queryRunner(store), id, options));
    if (!text) say(`"${id}" has no subtitles.`);
    else if (options.out)
      writeOutputs(dirname(options.out), [outputOf(basename(options.out), text)], options);
    else print(text);
  });
