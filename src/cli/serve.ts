import { Command, InvalidArgumentError, Option } from 'commander';
import { hasFiles } from '../catalog/assets.js';
import { hasOwnFiles, importDemo } from '../catalog/demo.js';
import type { ImportOptions } from '../catalog/import/import.js';
import { takesMutations } from '../server/access.js';
import { startServer, type ServerOptions } from '../server/server.js';
import { withCatalog } from './catalog.js';
import { gameOption, keyOption, wholeNumber } from './options.js';
import { print, say } from './output.js';
import { importWithProgress, intoOption, sayDiagnostics, summaryOf } from './run-import.js';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function collectOrigin(text: string, earlier?: string[]): string[] {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return collect(new URL(text).origin, earlier);
  throw new InvalidArgumentError('Give an origin such as http://localhost:3000.');
}

function collectHostName(text: string, earlier?: string[]): string[] {
  if (/^[\w.-]+$/.test(text)) return collect(text, earlier);
  throw new InvalidArgumentError('Give a name such as wiki.example.org, with no port.');
}

// SIGHUP is also what Windows sends when the console window is closed.
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
// Under `npm start` one Ctrl+C arrives twice: from the terminal, and passed on by npm.
const ECHO_MS = 1000;

/** Resolves at the first signal. A later one finds no listener, and ends the process at once. */
function interruption(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      setTimeout(() => SIGNALS.forEach((signal) => process.off(signal, stop)), ECHO_MS).unref();
      resolve();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
  });
}

export const command: Command = new Command('serve')
  .description('serve the site and the GraphQL API, after importing any paths')
  .argument('[path...]')
  .option('--port <number>', '0 picks a free one', wholeNumber(0, 65_535), 4000)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--read-only', 'refuse every mutation')
  .addOption(new Option('--token <secret>', 'require this for mutations').env('CUTSCENES_TOKEN'))
  .option('--cors <origin>', "let this site's pages call the API (repeatable)", collectOrigin)
  .option('--allow-host <name>', 'answer to this host name too (repeatable)', collectHostName)
  .addOption(intoOption())
  .addOption(gameOption())
  .addOption(keyOption())
  .action((paths: string[], options: ServerOptions & ImportOptions) =>
    withCatalog(command, async (store) => {
      if (paths.length > 0) {
        const report = await importWithProgress(store, paths, options);
        sayDiagnostics(report);
        say(summaryOf(report));
      }
      const isDemo = paths.length === 0 && !hasOwnFiles(store);
      if (isDemo && !hasFiles(store.reader)) await importDemo(store);

      const server = await startServer(store, options);
      const interrupted = interruption();
      if (isDemo)
        say(
          'The catalog has none of your files yet, so this is the demo. Add your game with: cutscenes import GAME_FOLDER',
        );
      if (!takesMutations(options))
        say(
          `The server is read-only${options.readOnly ? '' : ', because other computers can reach it and it has no --token'}.`,
        );
      print(`Site:    ${server.url}/\nGraphQL: ${server.url}/graphql`);
      await interrupted;
      say('Stopping, once the requests in flight are answered.');
      await server.close();
    }),
  );
