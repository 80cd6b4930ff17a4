#!/usr/bin/env node
import { explainFileError } from '../disk/file-errors.js';
import { EXIT, say } from './output.js';
import { run } from './program.js';

// graphql-js reads this as it loads, and otherwise checks every value for a second copy of itself.
process.env.NODE_ENV ??= 'production';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // `cutscenes ... | head` closes the pipe early, which is no fault.
  if (error.code === 'EPIPE') return;
  say(`The output could not be written. ${(explainFileError(error) ?? error).message}`);
  process.exitCode = EXIT.badInput;
});
// A failure here has nowhere to be reported, and must not stop an import or a server.
process.stderr.on('error', () => {});

await run(process.argv.slice(2));
