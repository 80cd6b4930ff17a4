import { Command, InvalidArgumentError, Option } from 'commander';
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

/** Resolves at the first signal. A second one finds no listener, and ends the process at once. */
function interruption(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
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
  .option('--allow-host <name>', 'answer to this host name too (repeatable)', collect)
  .addOption(intoOption())
  .addOption(gameOption())
  .addOption(keyOption())
  .action((paths: string[], options: ServerOptions & ImportOptions) =>
    withCatalog(command, async (store) => {
      if (paths.length > 0) {
        const report = await importWithProgress(store, paths, options);
        sayDiagnostics(report);
        say(summaryOf(report));
      } else if (!hasOwnFiles(store)) {
        await importDemo(store);
        say(
          'The catalog has none of your files yet, so this is the demo. Add your game with: cutscenes import GAME_FOLDER',
        );
      }

      const server = await startServer(store, options);
      const interrupted = interruption();
      if (!takesMutations(options))
        say(
          `The server is read-only${options.readOnly ? '' : ', because it is off loopback with no --token'}.`,
        );
      print(`Site:    ${server.url}/\nGraphQL: ${server.url}/graphql`);
      await interrupted;
      await server.close();
    }),
  );
