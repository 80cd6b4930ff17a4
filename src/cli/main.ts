#!/usr/bin/env node
import { EXIT } from './invocation.js';
import { run } from './run.js';

// SIGHUP is also what Windows sends when the console window is closed.
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
// Under `npm start` one Ctrl+C arrives twice: from the terminal, and passed on by npm.
const ECHO_MS = 1000;

/** Aborts at the first signal. A later one finds no listener, and ends the process at once. */
function catchSignals(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    setTimeout(() => SIGNALS.forEach((signal) => process.off(signal, stop)), ECHO_MS).unref();
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  return controller.signal;
}

// graphql-js reads this as it loads, and otherwise checks every value for a second copy of itself.
process.env.NODE_ENV ??= 'production';

async function reportLostOutput(error: NodeJS.ErrnoException): Promise<void> {
  // `cutscenes ... | head` closes the pipe early, which is no fault.
  if (error.code === 'EPIPE') return;
  process.exitCode = EXIT.badInput;
  const { explainFileError } = await import('../disk/file-errors.js');
  process.stderr.write(`The output could not be written. ${(explainFileError(error) ?? error).message}\n`);
}

process.stdout.on('error', (error: Error) => void reportLostOutput(error));
// A failure here has nowhere to be reported, and must not stop an import or a server.
process.stderr.on('error', () => {});

let signal: AbortSignal | undefined;
const status = await run(process.argv.slice(2), {
  get stdin() {
    return process.stdin;
  },
  stdout: process.stdout,
  stderr: process.stderr,
  env: process.env,
  signal: () => (signal ??= catchSignals()),
  // V8 would let the heap reach four times what is in use.
  saveMemory: () => process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=40'),
});
process.exitCode ||= status;
