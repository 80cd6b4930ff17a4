// Usage: bare-inflate.mjs ARCHIVE. The floor under an import of .wad files: each read and inflated, on every core.
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { wadStream } from '../../dist/formats/wad/read.js';
import { entriesOf } from './entries.mjs';

const entries = entriesOf(process.argv[2]);

async function work() {
  for (const bytes of entries) {
    const { stream, size } = wadStream(bytes);
    await promisify(inflate)(stream, { chunkSize: size + 64 });
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
