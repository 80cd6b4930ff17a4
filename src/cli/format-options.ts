// Apart from the other options, whose parsers a look-up need not load.
import type * as Commander from 'commander';
import { Option } from './commander.js';

export const jsonOption = (): Commander.Option => new Option('--json', 'print JSON');
export const csvOption = (): Commander.Option => new Option('--csv', 'print CSV').conflicts('json');
