import { readFileSync, statSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import { parseGame } from '../core/collection-names.js';
import { InputError, locatingErrors } from '../core/input-error.js';
import { LIMITS, refuseOversize } from '../core/limits.js';
import { withoutStrayQuote } from '../disk/expand-paths.js';
import { explainFileError } from '../disk/file-errors.js';
import { readArchiveKey } from '../formats/img/key.js';
import { requireEncoding } from '../formats/text/decode.js';
import type { Invocation } from './invocation.js';

/** Turns a parser's refusal into wrong usage. */
export function usage<T, Rest extends unknown[]>(
  parse: (text: string, ...rest: Rest) => T,
): (text: string, ...rest: Rest) => T {
  return (text, ...rest) => {
    try {
      return parse(text, ...rest);
    } catch (error) {
      throw error instanceof InputError ? new InvalidArgumentError(error.message) : error;
    }
  };
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** Reads and parses a file that the user named. Any refusal names the file. */
export function readInput<T>(path: string, parse: (bytes: Buffer) => T, limit: number = LIMITS.textBytes): T {
  try {
    return locatingErrors({ file: path }, () => {
      refuseOversize(statSync(path).size, limit, 'this kind of file');
      return parse(readFileSync(path));
    });
  } catch (error) {
    throw explainFileError(error, path) ?? error;
  }
}

/** The parser of `--out`. */
export const outPath =
  (cli: Invocation) =>
  (typed: string): string =>
    cli.path(withoutStrayQuote(typed));

export const gameOption = (): Option =>
  new Option(
    '--game <game>',
    'sa, iv, tlad, tbogt, vc, gta3, lcs or vcs, if the files do not show which game they are from',
  ).argParser(usage(parseGame));

export const keyOption = (cli: Invocation): Option =>
  new Option(
    '--key <file>',
    'the key of encrypted GTA IV archives, as bytes or in hex; the catalog does not store it',
  ).argParser((path) => readInput(cli.path(path), readArchiveKey));

export { csvOption, jsonOption } from './format-options.js';

export const dryRunOption = (): Option =>
  new Option('--dry-run', 'show what would change, and store nothing');

export const groundOption = (): Option =>
  new Option(
    '--game <game>',
    'the game that a new mod is for, such as sa, iv or tlad, if the scenes do not show it',
  );

export const encodingOption = (): Option =>
  new Option(
    '--encoding <name>',
    'the code page of text that is not Unicode, such as windows-1251',
  ).argParser(usage(requireEncoding));

export const fpsOption = (description: string): Option =>
  new Option('--fps <number>', description).argParser(wholeNumber(1, LIMITS.fps));

export const shipOption = (): Option =>
  new Option(
    '--ship <language=replaced>',
    "put your language in place of one of the game's, such as portuguese=american (repeatable)",
  ).argParser((answer, earlier: string[] = []) => [...earlier, answer]);

export const heightOption = (ofWhat: string): Option =>
  new Option('--height <pixels>', `${ofWhat}, at 16:9 (default: 720)`).argParser((text) => {
    const height = wholeNumber(90, 2160)(text);
    if (height % 2 === 0) return height;
    throw new InvalidArgumentError('Give an even number, such as 720, since encoders need one.');
  });
