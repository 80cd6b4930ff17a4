import { createRequire } from 'node:module';
import type * as Commander from 'commander';

// To import CommonJS, Node first starts a parser of it, which would be a tenth of `--help` or `uses`.
export const { Command, CommanderError, Option } = createRequire(import.meta.url)(
  'commander',
) as typeof Commander;
