import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { count, shortened } from '../../core/wording.js';
import { type PublishOptions, publishSite } from '../../publish.js';
import { paths } from '../../site/paths.js';
import { requireCatalog, withFilledCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { heightOption, jsonOption, outPath } from '../options.js';
import { whileDrawing, withProgress } from '../progress.js';

function webAddress(text: string): string {
  if (/^https?:\/\/[^?#]+$/i.test(text) && URL.canParse(text)) return new URL(text).href.replace(/\/?$/, '/');
  throw new InvalidArgumentError('Give a whole address, such as https://example.org/cutscenes/.');
}

/** What a visitor will miss, and the flag that adds it. */
function lacksOf({ pictures, video, withFiles, url }: PublishOptions): string[] {
  return [
    !pictures &&
      'The storyboards are sketches, and the models have no pictures. Add --pictures to draw them.',
    !video && !withFiles && 'Scenes play only as plans of their cameras. Add --video to give each a video.',
    pictures &&
      !url &&
      'For previews of links to show their pictures, give the address of the site with --url.',
  ].filter((lack) => typeof lack === 'string');
}

export const define: DefineCommand = (command, cli) => {
  command
    .requiredOption('--out <folder>', 'where to write', outPath(cli))
    .option('--collection <name...>', 'publish only these collections (default: the games, and no mod)')
    .option('--with-files', "also publish the game's own files, and the 3D player")
    .option('--pictures', 'draw the storyboards, models and characters, in Chrome, Edge or Chromium')
    .option('--video', 'give each scene a video, with its sound and subtitles')
    .addOption(heightOption('of the videos'))
    .option('--title <title>', "the site's name")
    .option('--url <address>', 'where the site will be, which previews of links need', webAddress)
    .option('--force', 'write into a folder that holds other files, and over the files that you have edited')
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
        const isDrawn = options.pictures ?? options.video;
        const report = await (isDrawn
          ? whileDrawing(cli, 'Drawing and writing', (drawing) =>
              publishSite(store, { ...options, collections, ...drawing }),
            )
          : withProgress(cli, 'Writing', (onProgress) =>
              publishSite(store, { ...options, collections, onProgress }),
            ));
        if (options.json) return cli.printJson(report);
        for (const name of report.oversized) {
          cli.say(
            `${name} was left out: the site takes 16 MB a file and 64 MB a scene. "cutscenes export" writes it.`,
          );
        }
        if (report.edited.length > 0)
          cli.say(
            `You have edited these files, so they stay as they are and may be out of date: ${shortened(report.edited, 10).join(', ')}. To replace or remove them, add --force.`,
          );
        if (!collections && report.leftOut.length > 0)
          cli.say(
            `Left out: ${report.leftOut.join(', ')}. To publish more than the games, name each with --collection.`,
          );

        for (const note of [...report.notes, ...lacksOf(options)]) cli.say(note);
        if (isDrawn)
          cli.say(`Drew ${count(report.drawn, 'file')}, and kept ${report.kept} that had not changed.`);
        const files = options.withFiles ? ` and ${count(report.fileCount, 'game file')}` : '';
        cli.print(`Wrote ${count(report.pageCount, 'page')}${files}. Open ${join(options.out, paths.home)}`);
      }),
    );
};
