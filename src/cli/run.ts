import { createRequire } from 'node:module';
import type * as Commander from 'commander';
import { COMMANDS } from './command-list.js';
import { Command, CommanderError } from './commander.js';
import { EXIT, Invocation, type Io } from './invocation.js';

function newProgram({ stdout, stderr }: Io): Commander.Command {
  const { version, description } = createRequire(import.meta.url)('../../package.json') as {
    version: string;
    description: string;
  };
  return new Command('cutscenes')
    .description(description)
    .version(version)
    .option('--db <file>', 'the catalog (default: CUTSCENES_DB, else cutscenes.db)')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();
}

/** Runs `cutscenes` with these arguments, and gives its exit status. */
export async function run(args: string[], io: Io): Promise<number> {
  const program = newProgram(io);
  const cli = new Invocation(io, program);
  try {
    for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
      const command = program.command(name).description(summary);
      if (args.includes(name)) (await load()).define(command, cli);
    }
    await program.parseAsync(args, { from: 'user' });
    return cli.status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    if (cli.isInterruption(error)) {
      cli.say(`Stopped. ${cli.leftByStop}`);
      return EXIT.interrupted;
    }
    const { sentenceFor } = await import('./failure.js');
    cli.say(sentenceFor(error, cli.catalogPath));
    return EXIT.badInput;
  }
}
