import { join } from 'node:path';
import { Command } from 'commander';
import { queryRunner } from '../api/run-query.js';
import { withoutStrayQuote } from '../disk/expand-paths.js';
import { count } from '../core/wording.js';
import { paths } from '../site/paths.js';
import { writeSite, type SiteOptions } from '../site/static/write-site.js';
import { withFilledCatalog } from './catalog.js';
import { jsonOption } from './options.js';
import { print, printJson, say } from './output.js';
import { withProgress } from './progress.js';

export const command: Command = new Command('site')
  .description('write the reference site as static files')
  .requiredOption('--out <folder>', 'where to write', withoutStrayQuote)
  .option('--with-files', "also publish the game's own files")
  .option('--force', 'write into a folder that holds other files')
  .addOption(jsonOption())
  .action((options: SiteOptions & { json?: boolean }) =>
    withFilledCatalog(command, async (store) => {
      const report = await withProgress('Writing', (onProgress) =>
        writeSite(queryRunner(store), { ...options, onProgress }),
      );
      if (options.json) return printJson(report);
      for (const name of report.oversized) {
        say(
          `${name} was left out: the site takes 16 MB a file and 64 MB a scene. "cutscenes export" writes it.`,
        );
      }
      const files = options.withFiles ? ` and ${count(report.fileCount, 'game file')}` : '';
      print(`Wrote ${count(report.pageCount, 'page')}${files}. Open ${join(options.out, paths.home)}`);
    }),
  );
