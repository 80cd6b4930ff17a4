import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { sep } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { run } from '../../src/cli/run.js';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const withDb = (args, db) => args.toSpliced(1, 0, ...(db ? ['--db', db] : []));

function collect(streams, tidy = (text) => text) {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    streams[name].setEncoding('utf8').on('data', (text) => (output[name] += tidy(text)));
  return output;
}

/** Starts the built command as a process. `finished` gives its exit status and all that it printed. */
export function launch(args, { db, cwd, env, input, nodeArgs = [], uid, cli = CLI } = {}) {
  const { CUTSCENES_DB: _db, CUTSCENES_TOKEN: _token, NODE_ENV: _mode, ...inherited } = process.env;
  const child = spawn(process.execPath, [...nodeArgs, cli, ...withDb(args, db)], {
    cwd,
    uid,
    env: { ...inherited, ...env },
  });
  const output = collect(child);
  child.stdin.on('error', () => {}).end(input);
  const finished = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }));
  return { child, stdout: child.stdout, output, finished, interrupt: (signal) => child.kill(signal) };
}

/** The same in this process. Paths under `cwd` are printed as a process started there would print them. */
function runHere(args, { db, cwd, env = {}, input = '' }) {
  const streams = { stdout: new PassThrough(), stderr: new PassThrough() };
  const output = collect(streams, (text) => (cwd ? text.replaceAll(cwd + sep, '') : text));
  const controller = new AbortController();
  const io = {
    ...streams,
    stdin: Readable.from([Buffer.from(input)]),
    cwd,
    env,
    signal: () => controller.signal,
  };
  const finished = run(withDb(args, db), io).then(async (status) => {
    await Promise.all(Object.values(streams).map((stream) => once(stream.end(), 'end')));
    return { status, signal: null, ...output };
  });
  function interrupt(signal = 'SIGINT') {
    if (signal !== 'SIGINT') throw new Error(`${signal} needs the option ownProcess.`);
    controller.abort();
  }
  return { stdout: streams.stdout, output, finished, interrupt };
}

/** Runs in this process, unless `ownProcess` or an option that only a process has is given. */
export function start(args, options = {}) {
  const needsProcess = ['ownProcess', 'nodeArgs', 'uid', 'cli'].some((name) => options[name]);
  return (needsProcess ? launch : runHere)(args, options);
}

export const cutscenes = (args, options) => start(args, options).finished;

/** Runs `cutscenes serve` on a free port, or with no `--port` if `port` is null. */
export async function startServer({ args = [], port = '0', ...options }) {
  const { child, stdout, output, finished, interrupt } = start(
    ['serve', ...(port ? ['--port', port] : []), ...args],
    options,
  );
  const url = await new Promise((resolve, reject) => {
    stdout.on('data', () => {
      const [, printed] = /(http:\S+)\/graphql/.exec(output.stdout) ?? [];
      if (printed) resolve(printed);
    });
    finished.then(({ stderr }) => reject(new Error(`The server stopped: ${stderr}`)), reject);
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
      interrupt(signal);
      return finished;
    },
  };
}
