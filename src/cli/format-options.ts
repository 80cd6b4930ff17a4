// Apart from the other options, whose parsers a look-up need not load.
import type * as Commander from 'commander';
import { Option } from './commander.js';

export const jsonOption = (): Commander.Option => new Option('--json', 'print JSON');
export const csvOption = (): Commander.Option => new Option('--csv', 'print CSV').conflicts('json');

/** Gives undefined where it is left out. */
export const collectionsOption = (description: string): Commander.Option =>
  new Option('--collection <name>', `${description}; repeat it, or put commas between`).argParser(
    (names, earlier: string[] = []) => [
      ...earlier,
      ...names
        .toLowerCase()
        .split(',')
        .map((name) => name.trim()),
    ],
  );
