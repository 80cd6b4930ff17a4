import { statSync } from 'node:fs';
import { basename, dirname, extname, join, parse } from 'node:path';
import { Option } from 'commander';
import {
  type ClipReport,
  splitIntoFiles,
  type SplitOptions,
  type SplitResult,
  splitSets,
} from '../../animation/split.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { filesBeside } from '../../disk/beside.js';
import { type Output, outputOf, safeFileName } from '../../disk/output.js';
import type { ClipList } from '../../formats/clip-list/read.js';
import { MAX_DWORD, type XDocument } from '../../formats/x/document.js';
import { textureNamesOf } from '../../formats/x/geometry.js';
import { readX, readXWithGeometry } from '../../formats/x/read.js';
import { zlib } from '../../kinds/codecs.js';
import { chosenSets } from '../chosen-sets.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { encodingOption, fpsOption, jsonOption, outPath, readInput, wholeNumber } from '../options.js';
import { formatDiagnostic } from '../output.js';
import { printRows } from '../rows.js';
import { saveFiles } from '../save.js';

interface Flags {
  clips?: string;
  encoding?: string;
  out: string;
  unit?: 'key' | 'tick' | 'frame';
  set?: string;
  each?: boolean;
  as?: 'x' | 'glb';
  step?: number;
  fps?: number;
  clamp?: boolean;
  keepSource?: boolean;
  force?: boolean;
  json?: boolean;
}

/** Gives the request once the model has been read. */
type Request = (document: XDocument) => SplitOptions;

const FOR_CUTTING = ['clips', 'unit', 'each', 'as', 'step', 'clamp', 'keepSource'];

function formOf({ out, each }: Flags): 'folder' | 'x' | 'glb' {
  if (/[/\\]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory()) return 'folder';
  const extension = extname(out).toLowerCase();
  const refusal = (message: string): InputError => new InputError('INVALID_VALUE', message, { file: out });
  if (each && /^\.gl(b|tf)$/.test(extension))
    throw refusal(
      '--each writes a folder. Name one and add --as glb, or leave --each out for one .glb with all the clips.',
    );
  if (each) return 'folder';
  if (extension === '.glb') return 'glb';
  if (extension === '.x' || extension === '') return 'x';
  throw refusal(`A ${extension} file cannot be written. End --out in .x or .glb.`);
}

function requestOf(
  cli: Invocation,
  list: ClipList,
  { unit, set, step, fps, clamp, keepSource }: Flags,
): Request {
  if (list.unit && !unit)
    cli.say(
      `The ranges are read as ${list.unit.toLowerCase()}s, which is usual for this kind of list. Choose another unit with --unit.`,
    );
  if (list.fps && !fps)
    cli.say(
      `The list gives a speed of ${list.fps}, which is not applied. Add --fps ${Math.round(list.fps)} to use it.`,
    );
  return (document) => ({
    ...chosenSets(document, set),
    clips: list.clips,
    unit: (unit?.toUpperCase() as SplitOptions['unit'] | undefined) ?? list.unit ?? 'KEY',
    stepTicks: step,
    fps,
    clamp,
    keepSource,
  });
}

function cutX(bytes: Uint8Array, request: Request, each?: boolean): Iterable<SplitResult> {
  const options = request(readX(bytes, zlib));
  return each ? splitIntoFiles(bytes, options, zlib) : [splitSets(bytes, options, zlib)];
}

async function convert(
  path: string,
  bytes: Uint8Array,
  request: Request | undefined,
  { fps, each }: Flags,
): Promise<Iterable<SplitResult>> {
  const { splitToGlb, splitToGlbs, xToGlb } = await import('../../render/gltf/x-file.js');
  const document = readXWithGeometry(bytes, zlib);
  const names = textureNamesOf(document);
  const textures =
    names.length > 0
      ? (await import('../../formats/image/web-image.js')).webImagesOf(names, filesBeside(path))
      : { images: new Map(), diagnostics: [] };
  const source = { name: parse(path).name, document, textures };
  if (!request) return [xToGlb(source, fps)];
  return each ? splitToGlbs(source, request(document)) : [splitToGlb(source, request(document))];
}

function printClips(cli: Invocation, rows: (ClipReport & { file: string })[]): Promise<void> {
  const cells = rows.map(({ name, keyTimeCount, lastTick, fromTick, toTick, durationMs, file }) => ({
    clip: name,
    keys: keyTimeCount,
    seconds: durationMs === undefined ? null : Math.round(durationMs) / 1000,
    'last tick': lastTick,
    'source ticks': `${fromTick}-${toTick}`,
    file,
  }));
  return printRows(cli, ['clip', 'keys', 'seconds', 'last tick', 'source ticks', 'file'], cells, {});
}

async function readClips(path: string, encoding: string | undefined): Promise<ClipList> {
  const { readClipList } = await import('../../formats/clip-list/read.js');
  return readInput(path, (bytes) => readClipList(bytes, encoding));
}

async function split(cli: Invocation, path: string, flags: Flags): Promise<void> {
  const form = formOf(flags);
  const list = flags.clips === undefined ? undefined : await readClips(flags.clips, flags.encoding);
  const request = list && requestOf(cli, list, flags);
  const folder = form === 'folder' ? flags.out : dirname(flags.out);
  const rows: (ClipReport & { file: string })[] = [];

  function* outputsOf(results: Iterable<SplitResult>): Iterable<Output> {
    const said = new Set<string>();
    for (const { bytes, clips, diagnostics } of results) {
      const name = flags.each
        ? safeFileName(`${clips[0]?.name}.${flags.as ?? 'x'}`)
        : basename(form === 'folder' ? path : flags.out);
      rows.push(...clips.map((clip) => ({ ...clip, file: join(folder, name) })));
      for (const line of diagnostics.map((diagnostic) => formatDiagnostic({ ...diagnostic, file: path }))) {
        if (!said.has(line)) cli.say(line);
        said.add(line);
      }
      yield outputOf(name, bytes);
    }
  }

  const bytes = readInput(path, (read) => read, LIMITS.animationBytes);
  let results: Iterable<SplitResult>;
  try {
    results =
      request && form !== 'glb' && flags.as !== 'glb'
        ? cutX(bytes, request, flags.each)
        : await convert(path, bytes, request, flags);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A fault in a clip is shown where the user wrote it.
    const [argument, index] = error.place.field ?? [];
    const place =
      argument === 'clips'
        ? { file: flags.clips, line: list?.clips[Number(index)]?.line }
        : { ...error.place, file: path };
    throw new InputError(error.code, error.message, place);
  }
  const files = await saveFiles(cli, folder, outputsOf(results), flags);
  if (flags.json) cli.printJson(rows);
  else if (rows.length > 0) await printClips(cli, rows);
  else cli.print(`${files.join()} has no animation.`);
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<file.x>', 'a DirectX model with an animation set')
    .addOption(
      new Option(
        '--suggest',
        "list the file's animation sets, and print a clip list guessed from its motion",
      ).conflicts([...FOR_CUTTING, 'out', 'fps']),
    )
    .option(
      '--clips <file>',
      'the clip list: lines such as "walk 65 106", or a table, JSON, Lua or XML',
      cli.path,
    )
    .addOption(encodingOption())
    .option('--out <path>', 'the .x or .glb file to write; a folder with --each', outPath(cli))
    .addOption(
      new Option(
        '--unit <unit>',
        'what the ranges count: keys from 1 (default), frames from 0, or ticks',
      ).choices(['key', 'frame', 'tick']),
    )
    .option('--set <set>', 'which set: its number from 0, its name, or "all"')
    .option('--clamp', 'end a range that passes the last key at that key')
    .addOption(fpsOption("the speed, in keys a second (keys that lie at the file's usual distance)"))
    .addOption(new Option('--each', 'write one file for each clip').conflicts('keepSource'))
    .addOption(new Option('--as <format>', 'what --each writes (default: x)').choices(['x', 'glb']))
    .option('--step <ticks>', 'space the keys by a fixed step', wholeNumber(1, MAX_DWORD))
    .option('--keep-source', 'keep the long animation set beside its clips')
    .option('--force', 'replace existing files')
    .addOption(jsonOption())
    .action(async (path: string, flags: Partial<Flags> & { suggest?: boolean }) => {
      const { out, clips, suggest } = flags;
      if (suggest) return (await import('../suggest.js')).printSuggestion(cli, cli.path(path), flags);
      if (flags.as && !flags.each)
        return command.error('error: --as goes with --each. For one file, end --out in .x or .glb.');
      const convertsWhole =
        /\.glb$/i.test(out ?? '') && ![...FOR_CUTTING, 'set'].some((flag) => flag in flags);
      if (clips === undefined && !convertsWhole)
        return command.error(
          "error: required option '--clips <file>' not specified. --suggest prints a list to start from.",
        );
      if (out === undefined) return command.error("error: required option '--out <path>' not specified");
      return split(cli, cli.path(path), { ...flags, out });
    });
};
