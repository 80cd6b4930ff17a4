import { Command, Option } from 'commander';
import { queryRunner } from '../api/run-query.js';
import { collectionText, isSubtitleFormat, modelText, sceneText } from '../site/published-text.js';
import { withCatalog } from './catalog.js';
import { print, say } from './output.js';

const FORMATS = { mediawiki: 'MEDIAWIKI', markdown: 'MARKDOWN', srt: 'SRT', vtt: 'VTT' } as const;

interface WikiOptions {
  format: keyof typeof FORMATS;
  language?: string;
}

export const command: Command = new Command('wiki')
  .description('print wiki text to paste, or a subtitle file')
  .argument('<id>', 'a scene such as sa/prolog1, model:NAME, or a collection')
  .addOption(
    new Option('--format <format>', 'what to print').choices(Object.keys(FORMATS)).default('mediawiki'),
  )
  .option('--language <name>', "the GXT file of a scene's lines (default: american)")
  .action((id: string, options: WikiOptions) =>
    withCatalog(command, async (store) => {
      const [query, format] = [queryRunner(store), FORMATS[options.format]];
      const model = /^model:(.*)$/is.exec(id)?.[1];
      if (model === undefined && /[/\\]/.test(id)) {
        const text = await sceneText(query, id, format, options.language);
        return text ? print(text) : say(`"${id}" has no subtitles.`);
      }
      if (isSubtitleFormat(format))
        return command.error(`error: --format ${options.format} takes a scene, such as sa/prolog1.`);
      print(
        await (model === undefined ? collectionText(query, id, format) : modelText(query, model, format)),
      );
    }),
  );
