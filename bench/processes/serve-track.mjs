// Serves one track in ranges, and prints how many bytes were read from files meanwhile.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { openStore } from '../../dist/catalog/actions/open.js';
import { startServer } from '../../dist/server/server.js';

const [catalog, id] = process.argv.slice(2);
const store = await openStore(catalog);
const server = await startServer(store, { host: '127.0.0.1', port: 0 });
const { readSync } = fs;
let bytesRead = 0;
fs.readSync = (...args) => {
  const length = readSync(...args);
  bytesRead += length;
  return length;
};
syncBuiltinESMExports();
for (const range of ['0-', '500000-', '-4096']) {
  const response = await fetch(`${server.url}/sounds/${id}`, { headers: { range: `bytes=${range}` } });
  if (response.status !== 206) throw new Error(await response.text());
  await response.arrayBuffer();
}
console.log(bytesRead);
await server.close();
await store.close();
