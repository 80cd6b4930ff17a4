import { once } from 'node:events';
import { InvalidArgumentError } from 'commander';
import { hasOwnFiles, importDemo } from '../../catalog/demo.js';
import type { ImportOptions } from '../../catalog/import/import.js';
import { hasRevisions } from '../../catalog/sql/start-up.js';
import { takesMutations } from '../../server/access.js';
import { type ServerOptions, startServer } from '../../server/server.js';
import { withCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { gameOption, keyOption, wholeNumber } from '../options.js';
import { importWithProgress, intoOption, sayDiagnostics, summaryOf } from '../run-import.js';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function collectOrigin(text: string, earlier?: string[]): string[] {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return collect(new URL(text).origin, earlier);
  throw new InvalidArgumentError('Give an origin such as http://localhost:3000.');
}

function collectHostName(text: string, earlier?: string[]): string[] {
  if (/^[\w.-]+$/.test(text)) return collect(text, earlier);
  throw new InvalidArgumentError('Give a name such as wiki.example.org, with no port.');
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('[path...]')
    .option('--port <number>', '0 picks a free one', wholeNumber(0, 65_535), 4000)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--read-only', 'refuse every mutation')
    .option('--token <secret>', 'require this for mutations (default: CUTSCENES_TOKEN)')
    .option('--cors <origin>', "let this site's pages call the API (repeatable)", collectOrigin)
    .option('--allow-host <name>', 'answer to this host name too (repeatable)', collectHostName)
    .addOption(intoOption())
    .addOption(gameOption())
    .addOption(keyOption(cli))
    .action((paths: string[], flags: ServerOptions & ImportOptions) =>
      withCatalog(cli, async (store) => {
        const options = { token: cli.io.env.CUTSCENES_TOKEN, ...flags };
        if (paths.length > 0) {
          const report = await importWithProgress(cli, store, paths, options);
          sayDiagnostics(cli, report);
          cli.say(summaryOf(report));
        }
        const isDemo = paths.length === 0 && !(await hasOwnFiles(store.reader));
        if (isDemo && !hasRevisions(store.reader)) await importDemo(store);

        const server = await startServer(store, options);
        const signal = cli.signal();
        if (isDemo)
          cli.say(
            'The catalog has none of your files yet, so this is the demo. Add your game with: cutscenes import GAME_FOLDER',
          );
        if (!takesMutations(options))
          cli.say(
            `The server is read-only${options.readOnly ? '' : ', because other computers can reach it and it has no --token'}.`,
          );
        cli.print(`Site:    ${server.url}/\nGraphQL: ${server.url}/graphql`);
        if (!signal.aborted) await once(signal, 'abort');
        cli.say('Stopping, once the requests in flight are answered.');
        await server.close();
      }),
    );
};
