import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Starts the real command. `finished` gives its exit status and all that it printed. */
export function launch(args, { db, cwd, env, input, nodeArgs = [], uid, cli = CLI } = {}) {
  const { CUTSCENES_DB: _db, CUTSCENES_TOKEN: _token, NODE_ENV: _mode, ...inherited } = process.env;
  const child = spawn(
    process.execPath,
    [...nodeArgs, cli, ...args.toSpliced(1, 0, ...(db ? ['--db', db] : []))],
    {
      cwd,
      uid,
      env: { ...inherited, ...env },
    },
  );
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {}).end(input);
  const finished = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }));
  return { child, output, finished };
}

export const cutscenes = (args, options) => launch(args, options).finished;

/** Runs `cutscenes serve` on a free port. */
export async function startServer({ args = [], ...options }) {
  const { child, output, finished } = launch(['serve', '--port', '0', ...args], options);
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', () => {
      const [, printed] = /(http:\S+)\/graphql/.exec(output.stdout) ?? [];
      if (printed) resolve(printed);
    });
    finished.then(({ stderr }) => reject(new Error(`The server stopped: ${stderr}`)));
  });

  const post = (body, headers = {}) =>
    fetch(`${url}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
  return {
    url,
    child,
    finished,
    post,
    /** The data of a response that has no errors. */
    async query(query, variables) {
      const { data, errors } = await (await post({ query, variables })).json();
      if (errors) throw new Error(JSON.stringify(errors));
      return data;
    },
    stop(signal = 'SIGINT') {
      child.kill(signal);
      return finished;
    },
  };
}
