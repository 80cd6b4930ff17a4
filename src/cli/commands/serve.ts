import { once } from 'node:events';
import { InvalidArgumentError } from 'commander';
import getPort, { portNumbers } from 'get-port';
import open from 'open';
import { hasOwnFiles } from '../../catalog/actions/demo.js';
import { importDemo } from '../../catalog/actions/import.js';
import { hasRevisions } from '../../catalog/contents/look-ups/read-quickly.js';
import type { ImportOptions } from '../../catalog/import/import-run.js';
import { isShared, takesMutations } from '../../server/access.js';
import { startServer, type ServerOptions } from '../../server/server.js';
import { withCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { encodingOption, gameOption, keyOption, wholeNumber } from '../options.js';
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

const USUAL_PORT = 4000;

/** The server is of use without it, so a failure is only told. */
async function openBrowser(cli: Invocation, url: string): Promise<void> {
  const tell = (): void => cli.say(`The browser could not be opened. Go to ${url}`);
  await open(url).then((child) => child.once('error', tell), tell);
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('[path...]', 'files or folders to import first')
    .option(
      '--port <number>',
      'the port to listen on; 0 picks a free one',
      wholeNumber(0, 65_535),
      USUAL_PORT,
    )
    .option(
      '--open',
      'open the site in a browser; without --port, try the next port if the usual one is busy',
    )
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--read-only', 'let nobody change the catalog')
    .option('--token <secret>', 'ask for this password before any change (default: CUTSCENES_TOKEN)')
    .option(
      '--cors <origin>',
      'let pages of another site, such as http://localhost:3000, call the API (repeatable)',
      collectOrigin,
    )
    .option('--allow-host <name>', 'answer to this host name too (repeatable)', collectHostName)
    .option(
      '--collection <names>',
      'what others may see, with commas between (default: the games, and no mod)',
      (text, earlier: string[] = []) => [...earlier, ...text.split(',').filter(Boolean)],
    )
    .option('--with-files', "let others download the game's own files, and use the 3D player")
    .addOption(intoOption())
    .addOption(gameOption())
    .addOption(keyOption(cli))
    .addOption(encodingOption())
    .action((paths: string[], flags: ServerOptions & ImportOptions & { open?: boolean }) =>
      withCatalog(cli, async (store) => {
        const options = { token: cli.io.env.CUTSCENES_TOKEN, ...flags };
        if (paths.length > 0) {
          const report = await importWithProgress(cli, store, paths, options);
          sayDiagnostics(cli, report);
          cli.say(summaryOf(report));
        }
        const isDemo = paths.length === 0 && !(await hasOwnFiles(store.reader));
        if (isDemo && !hasRevisions(store.reader)) await importDemo(store);

        if (flags.open && command.getOptionValueSource('port') === 'default')
          options.port = await getPort({ host: flags.host, port: portNumbers(USUAL_PORT, USUAL_PORT + 100) });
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
        if (isShared(options))
          cli.say(
            `Others see ${options.collection?.join(', ') ?? 'the games alone'}, ${options.withFiles ? 'with' : 'but none of'} their files. --collection and --with-files change that.`,
          );
        cli.print(`Site:    ${server.url}/\nGraphQL: ${server.url}/graphql`);
        if (flags.open) await openBrowser(cli, `${server.url}/`);
        if (!signal.aborted) await once(signal, 'abort');
        cli.say('The server will stop once it has answered the requests that it has.');
        await server.close();
      }),
    );
};
