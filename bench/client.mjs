import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { CLI, urlOf } from './measure.mjs';

export const UNCACHED = { 'cache-control': 'no-store' };

/** Plain `node:http` on one kept connection: a heavier client would pad both sides and flatter every ratio. */
function clientOf(port) {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const post = (path, body, headers) =>
    new Promise((resolve, reject) => {
      const options = { agent, host: '127.0.0.1', port, path, method: 'POST' };
      request({ ...options, headers: { 'content-type': 'application/json', ...headers } }, (response) => {
        const chunks = [];
        response.on('data', (chunk) => chunks.push(chunk));
        response.on('end', () => {
          if (response.statusCode === 200) resolve(Buffer.concat(chunks));
          else reject(new Error(`${response.statusCode}: ${Buffer.concat(chunks)}`));
        });
      })
        .on('error', reject)
        .end(JSON.stringify(body));
    });
  return Object.assign(post, { origin: `http://127.0.0.1:${port}` });
}

export async function portOf(child) {
  let printed = '';
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    const [, port] = /:(\d+)\/graphql/.exec((printed += chunk)) ?? [];
    if (port) return Number(port);
  }
  throw new Error('The server stopped.');
}

/** Runs `cutscenes serve` on each catalog for the length of `work`, which is given a `post` for each. */
export async function withServers(catalogs, work) {
  const args = ['--import', urlOf('processes/by-hand-route.mjs'), CLI, 'serve', '--port', '0', '--db'];
  const env = { ...process.env, CUTSCENES_TOKEN: undefined };
  const children = catalogs.map((catalog) =>
    spawn(process.execPath, [...args, catalog], { env, stdio: ['ignore', 'pipe', 'inherit'] }),
  );
  const exits = children.map((child) => once(child, 'exit'));
  try {
    return await work(...(await Promise.all(children.map(portOf))).map(clientOf));
  } finally {
    for (const child of children) child.kill('SIGKILL');
    await Promise.all(exits);
  }
}

export function dataOf(body) {
  const { data, errors } = JSON.parse(body);
  assert.equal(errors, undefined);
  return data;
}
