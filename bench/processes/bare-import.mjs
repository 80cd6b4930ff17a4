// Usage: bare-import.mjs GAMES_FOLDER DATABASE
// The floor under an import: the bytes that the catalog keeps, read, hashed and inserted, just as durably.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { entriesOf } from './entries.mjs';

const [folder, file] = process.argv.slice(2);

function* keptFiles() {
  yield* entriesOf(join(folder, 'sa/anim/cuts.img'));
  yield* entriesOf(join(folder, 'iv/pc/anim/cuts.img'));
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
