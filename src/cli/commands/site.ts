import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { count } from '../../core/wording.js';
import { type PublishOptions, publishSite } from '../../publish.js';
import { paths } from '../../site/paths.js';
import { requireCatalog, withFilledCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { jsonOption, outPath } from '../options.js';
import { withProgress } from '../progress.js';

export const define: DefineCommand = (command, cli) => {
  command
    .requiredOption('--out <folder>', 'where to write', outPath(cli))
    .option('--collection <name...>', 'publish only these collections (default: the games, and no mod)')
    .option('--with-files', "also publish the game's own files, and the 3D player")
    .option('--force', 'write into a folder that holds other files')
    .addOption(jsonOption())
    .action((options: PublishOptions & { json?: boolean; collection?: string[] }) =>
      withFilledCatalog(cli, async (store) => {
        if (
          existsSync(options.out) &&
          statSync(options.out).isDirectory() &&
          readdirSync(options.out).length > 0
        )
          requireCatalog(cli, `${options.out} is left as it is`);
        // Each page makes much garbage, and none is kept.
        cli.io.saveMemory?.();
        const collections = options.collection?.flatMap((typed) => typed.split(',')).filter(Boolean);
        const report = await withProgress(cli, 'Writing', (onProgress) =>
          publishSite(store, { ...options, collections, onProgress }),
        );
        if (options.json) return cli.printJson(report);
        for (const name of report.oversized) {
          cli.say(
            `${name} was left out: the site takes 16 MB a file and 64 MB a scene. "cutscenes export" writes it.`,
          );
        }
        if (!collections && report.leftOut.length > 0)
          cli.say(
            `Left out: ${report.leftOut.join(', ')}. To publish more than the games, name each with --collection.`,
          );
        const files = options.withFiles ? ` and ${count(report.fileCount, 'game file')}` : '';
        cli.print(`Wrote ${count(report.pageCount, 'page')}${files}. Open ${join(options.out, paths.home)}`);
      }),
    );
};
