import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Option, type Command } from 'commander';
import { queryRunner, type RunQuery } from '../../api/run-query.js';
import { withExcerpt } from '../../catalog/actions/excerpt.js';
import type { Store } from '../../catalog/db/store.js';
import { count } from '../../core/wording.js';
import { type Output, outputOf } from '../../disk/output.js';
import { PICTURES_FOLDER } from '../../render/wiki/markdown.js';
import {
  collectionText,
  isSubtitleFormat,
  lastChangeOf,
  modelText,
  sceneText,
  storyText,
  wikiPagesOf,
} from '../../site/published-text.js';
import { mediaWikiDump } from '../../site/wiki-dump.js';
import type { WikiPictures } from '../../studio/wiki-pictures.js';
import { outputGuard, withFilledCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { outPath } from '../options.js';
import { whileDrawing } from '../progress.js';
import { saveFile } from '../save.js';
import { WikiFolder } from '../wiki-folder.js';

const FORMATS = {
  mediawiki: 'MEDIAWIKI',
  markdown: 'MARKDOWN',
  srt: 'SRT',
  vtt: 'VTT',
  xml: 'MEDIAWIKI',
} as const;

const STYLES = { plain: 'PLAIN', fandom: 'FANDOM' } as const;

interface WikiOptions {
  style: keyof typeof STYLES;
  format: keyof typeof FORMATS;
  language?: string;
  out?: string;
  force?: boolean;
  all?: boolean;
  pictures?: boolean;
}

interface Wiki {
  pages: { title: string }[];
  outputs: Output[];
  pictures?: WikiPictures['pictures'];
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
  const [, kind, collection = '', name = ''] = /^(mission|character):([^/\\]*)[/\\]?(.*)$/is.exec(id) ?? [];
  if (model === undefined && kind === undefined && /[/\\]/.test(id)) {
    const { text, caveat } = await sceneText(query, id, format, options.language);
    if (caveat) cli.say(caveat);
    return text;
  }
  if (isSubtitleFormat(format))
    return command.error(`error: --format ${options.format} takes a scene, such as sa/prolog1.`);
  if (kind) return storyText(query, { kind: kind.toLowerCase(), collection, name }, format, options.language);
  return model === undefined ? collectionText(query, id, format) : modelText(query, model, format);
}

async function drawPictures(
  cli: Invocation,
  store: Store,
  collection: string,
  out: string,
  force?: boolean,
): Promise<WikiPictures['pictures']> {
  const { drawWikiPictures } = await import('../../studio/wiki-pictures.js');
  const { pictures, notes } = await whileDrawing(cli, 'Drawing', (drawing) =>
    drawWikiPictures(store, collection, { out, force, guard: outputGuard(cli), ...drawing }),
  );
  for (const note of notes) cli.say(note);
  return pictures;
}

/** Undefined where the pages go into a folder. */
function dumpFileOf(collection: string, out: string, format: WikiOptions['format']): string | undefined {
  if (format !== 'xml' && !(format === 'mediawiki' && /\.xml$/i.test(out))) return undefined;
  return statSync(out, { throwIfNoEntry: false })?.isDirectory() ? join(out, `${collection}.xml`) : out;
}

async function writeAll(
  command: Command,
  cli: Invocation,
  collection: string,
  options: WikiOptions,
): Promise<void> {
  const { out, language } = options;
  const [format, style] = [FORMATS[options.format], STYLES[options.style]];
  if (!out) return command.error('error: --all needs --out: a folder, or a file for --format xml.');
  if (isSubtitleFormat(format)) return command.error('error: --all writes mediawiki, markdown or xml.');
  if (/[/\\:]/.test(collection)) return command.error('error: --all takes a collection, such as sa.');
  const dump = dumpFileOf(collection, out, options.format);
  const [root, dumpName] = dump ? [dirname(dump), basename(dump)] : [out];
  const pictureFolder = dumpName ? `${dumpName.replace(/\.xml$/i, '')}-${PICTURES_FOLDER}` : PICTURES_FOLDER;
  const folder = join(root, pictureFolder);
  const extension = format === 'MARKDOWN' ? 'md' : 'wiki';
  const wiki = [collection, dumpName ?? extension, style, language ?? ''].map((part) => part.toLowerCase());
  const destination = new WikiFolder(cli, root, wiki, options.force);

  const { pages, outputs, pictures } = await withFilledCatalog(cli, async (store) => {
    const [query, request] = [queryRunner(store), { collection, format, language, style }];
    async function make(pictures?: WikiPictures['pictures']): Promise<Wiki> {
      const pages = await wikiPagesOf(query, { ...request, pictures });
      const outputs = dumpName
        ? [outputOf(dumpName, mediaWikiDump(pages, await lastChangeOf(query, collection)))]
        : pages.map(({ title, text }) => outputOf(`${title.replace(':', '/')}.${extension}`, text));
      return { pages, outputs, pictures };
    }
    const bare = await make();
    if (!options.pictures) return bare;
    // What would be refused is refused before the drawing, which is slow.
    await destination.refuseOthersFiles(bare.outputs);
    return make(await drawPictures(cli, store, collection, folder, options.force));
  });

  await destination.write(
    outputs,
    pictures?.map(({ file }) => `${pictureFolder}/${file}`),
  );
  const wrote = `Wrote ${count(pages.length, 'page')} to ${dump ?? out}`;
  cli.print(
    dump
      ? `${wrote}, for MediaWiki's Special:Import.`
      : `${wrote}. Start at "${pages[0]?.title}.${extension}".`,
  );
  const advice = format === 'MARKDOWN' ? '' : ' Upload them under the names that they have.';
  if (pictures?.length) cli.print(`They show ${count(pictures.length, 'picture')}, from ${folder}.${advice}`);
  else if (pictures) cli.say('Nothing could be drawn, so the pages have no pictures.');
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument(
      '<id>',
      'a scene such as sa/prolog1, model:NAME, mission:sa/TITLE, character:sa/NAME, or a collection',
    )
    .option('--all', 'write every page of a collection, linked to each other')
    .addOption(
      new Option('--format <format>', 'what to print').choices(Object.keys(FORMATS)).default('mediawiki'),
    )
    .addOption(
      new Option('--style <style>', 'with --all: fandom has infoboxes, categories and bare titles')
        .choices(Object.keys(STYLES))
        .default('plain'),
    )
    .option('--pictures', 'with --all: draw the scenes and models, in Chrome, Edge or Chromium')
    .option('--language <name>', "the GXT file of a scene's lines (default: English, if imported)")
    .option(
      '--out <file>',
      'write a UTF-8 file, which ">" in PowerShell does not; a folder for --all',
      outPath(cli),
    )
    .option('--force', 'replace an existing file; with --all, one that you have changed')
    .action(async (id: string, options: WikiOptions) => {
      if (options.all) return writeAll(command, cli, id, options);
      if (options.format === 'xml') return command.error('error: --format xml needs --all.');
      if (options.style !== 'plain')
        return command.error('error: --style needs --all, since its pages need their template.');
      if (options.pictures)
        return command.error('error: --pictures needs --all. "cutscenes render" draws one scene.');
      const text = await withFilledCatalog(cli, (store) =>
        // A model's article would otherwise tell of every mod that uses it.
        /^model:/i.test(id)
          ? withExcerpt(store, {}, (games) => textOf(command, cli, queryRunner(games), id, options))
          : textOf(command, cli, queryRunner(store), id, options),
      );
      if (!text) cli.say(`"${id}" has no subtitles.`);
      else if (options.out) await saveFile(cli, options.out, text, { ...options, guard: outputGuard(cli) });
      else cli.print(text);
    });
};
