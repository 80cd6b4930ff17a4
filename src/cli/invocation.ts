import { resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { Command } from 'commander';

export const EXIT = { done: 0, badInput: 1, usage: 2, interrupted: 130 } as const;

/** All that a command may take from the process that runs it. */
export interface Io {
  stdin: Readable & { isTTY?: boolean };
  stdout: Writable;
  stderr: Writable & { isTTY?: boolean };
  env: Partial<Record<string, string>>;
  /** Where relative paths start. Without it they stay as typed, and so do the messages that name them. */
  cwd?: string;
  /** Ctrl+C ends the process at once until this is called. From then on it aborts the signal instead. */
  signal: () => AbortSignal;
  /** Asks for a smaller heap, at some cost in speed. */
  saveMemory?: () => void;
}

/** What a module of commands/ exports. It adds arguments, options and an action to its `command`. */
export type DefineCommand = (command: Command, cli: Invocation) => void;

/** Names and texts come from files, and must not be able to steer a terminal. */
export const harmless = (text: string): string => text.replace(/(?![\t\n]|\r\n)\p{Cc}/gu, '\uFFFD');

/** One run of the command. */
export class Invocation {
  status: number = EXIT.done;

  constructor(
    readonly io: Io,
    private readonly program: Command,
  ) {}

  /** Every path that the user types goes through this. */
  readonly path = (typed: string): string =>
    this.io.cwd === undefined ? typed : resolve(this.io.cwd, typed) + (/[/\\]$/.exec(typed)?.[0] ?? '');

  get catalogPath(): string {
    return this.path(this.program.opts<{ db?: string }>().db || this.io.env.CUTSCENES_DB || 'cutscenes.db');
  }

  /** A result, on standard output. */
  print(text: string): void {
    this.io.stdout.write(harmless(text.endsWith('\n') ? text : `${text}\n`));
  }

  printJson(value: unknown): void {
    this.io.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
  }

  /** Progress, diagnostics and hints, on standard error. */
  say(text: string): void {
    this.io.stderr.write(`${harmless(text)}\n`);
  }

  private caught: AbortSignal | undefined;

  /** What the user is told that Ctrl+C has left. */
  leftByStop = 'Nothing was written.';

  /** From now on, Ctrl+C aborts this signal and leaves the command to tidy up. */
  signal(leftByStop = this.leftByStop): AbortSignal {
    this.leftByStop = leftByStop;
    return (this.caught ??= this.io.signal());
  }

  isInterruption(error: unknown): boolean {
    return this.caught?.aborted === true && error === this.caught.reason;
  }

  /** The command goes on, and ends with the status of bad input. */
  fail(): void {
    this.status = EXIT.badInput;
  }
}
