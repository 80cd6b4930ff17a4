// Usage: bare-import.mjs GAMES_FOLDER DATABASE
// The floor under an import: the bytes that the catalog keeps, read, hashed and inserted, just as durably.
import { createHash } from 'node:crypto';
import { fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { readImgDirectory } from '../../dist/formats.js';

const [folder, file] = process.argv.slice(2);

function* entriesOf(path) {
  const descriptor = openSync(join(folder, path), 'r');
  const read = (offset, length) => {
    const bytes = Buffer.allocUnsafeSlow(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
  };
  for (const { name, offset, size } of readImgDirectory({ size: fstatSync(descriptor).size, read }).entries)
    if (!name.endsWith('.wad')) yield read(offset, size);
}

function* keptFiles() {
  yield* entriesOf('sa/anim/cuts.img');
  yield* entriesOf('iv/pc/anim/cuts.img');
  yield readFileSync(join(folder, 'sa/text/american.gxt'));
  yield readFileSync(join(folder, 'iv/common/text/american.gxt'));
}

const database = new DatabaseSync(file);
database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
  CREATE TABLE Blob (sha256 TEXT PRIMARY KEY, bytes BLOB NOT NULL); BEGIN`);
const insert = database.prepare('INSERT INTO Blob VALUES (?, ?)');
for (const bytes of keptFiles()) insert.run(createHash('sha256').update(bytes).digest('hex'), bytes);
database.exec('COMMIT');
database.close();
