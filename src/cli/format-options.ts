// Apart from the other options, whose parsers a look-up need not load.
import { Option } from 'commander';

export const jsonOption = (): Option => new Option('--json', 'print JSON');
export const csvOption = (): Option => new Option('--csv', 'print CSV').conflicts('json');
