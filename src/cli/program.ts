import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { explainFault } from '../catalog/database/faults.js';
import { explainFileError } from '../disk/file-errors.js';
import { InputError } from '../core/input-error.js';
import { catalogPath } from './catalog.js';
import { EXIT, placeOf, say } from './output.js';

// Loaded on demand: `check` should not wait for a server that it never starts.
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  serve: () => import('./serve.js'),
  import: () => import('./import.js'),
  uses: () => import('./uses.js'),
  search: () => import('./search.js'),
  query: () => import('./query.js'),
  check: () => import('./check.js'),
  diff: () => import('./diff.js'),
  export: () => import('./export.js'),
  split: () => import('./split.js'),
  site: () => import('./site.js'),
  wiki: () => import('./wiki.js'),
};

async function buildProgram(args: string[]): Promise<Command> {
  const { version, description } = JSON.parse(
    readFileSync(new URL('../../package.json', import.meta.url), 'utf8'),
  ) as Record<string, string>;
  const program = new Command('cutscenes')
    .description(description ?? '')
    .version(version ?? '')
    .option('--db <file>', 'the catalog (default: CUTSCENES_DB, else cutscenes.db)')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();

  const named = Object.entries(COMMANDS).filter(([name]) => name === args[0]);
  for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS)) {
    program.addCommand((await load()).command.copyInheritedSettings(program));
  }
  return program;
}

export async function run(args: string[]): Promise<void> {
  const program = await buildProgram(args);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
      return;
    }
    const known =
      error instanceof InputError
        ? error
        : (explainFault(error, catalogPath(program)) ?? explainFileError(error));
    if (!known) throw error;
    say(`${known instanceof InputError ? placeOf(known.place) : ''}${known.message}`);
    process.exitCode = EXIT.badInput;
  }
}
