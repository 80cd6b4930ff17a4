import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { pathOf } from './measure.mjs';

export const UNCACHED = { 'cache-control': 'no-store' };

/** Plain `node:http` on one kept connection: a heavier client would pad both sides and flatter every ratio. */
function clientOf(port) {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  return (path, body, headers) =>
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
}

/** Serves each catalog from its own process for the length of `work`, which is given a `post` for each. */
export async function withServers(catalogs, work) {
  const children = catalogs.map((catalog) => fork(pathOf('processes/server.mjs'), [catalog]));
  const exits = children.map((child) => once(child, 'exit'));
  const died = Promise.race(exits).then(() => assert.fail('A server stopped.'));
  try {
    const ports = await Promise.race([died, Promise.all(children.map((child) => once(child, 'message')))]);
    return await work(...ports.map(([port]) => clientOf(port)));
  } finally {
    for (const child of children) if (child.connected) child.disconnect();
    await Promise.all(exits);
  }
}

export function dataOf(body) {
  const { data, errors } = JSON.parse(body);
  assert.equal(errors, undefined);
  return data;
}
