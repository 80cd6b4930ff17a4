// Usage: node sqlite-reader.mjs FILE [SQL]. Reads a catalog with the `sqlite3` package, and prints what it finds as JSON.
// It is a process of its own because two SQLite libraries in one process break each other's locks.
import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import sqlite3 from 'sqlite3';

const [file, script] = process.argv.slice(2);
const db = new sqlite3.Database(file, sqlite3.OPEN_READWRITE);
const all = promisify(db.all.bind(db));
const sha256 = (data) => createHash('sha256').update(data).digest('hex');

const OWNER_COLUMNS = ['assetId', 'sceneId', 'fileId'];
const FOLDER_TABLES = ['GameFolder', 'GameMap', 'MapModel', 'MapCell'];
const OF_THE_RUN = { id: undefined, createdAt: undefined, changeNumber: undefined };

async function problemsOf(tables) {
  const checked = (await all('PRAGMA integrity_check')).map((row) => row.integrity_check);
  const orphans = (await all('PRAGMA foreign_key_check')).map((row) => `${row.table} has no ${row.parent}`);
  const blobs = tables.includes('Blob') ? await all('SELECT sha256, bytes FROM Blob') : [];
  const altered = blobs.filter((blob) => sha256(blob.bytes) !== blob.sha256);
  return [
    ...checked.filter((line) => line !== 'ok'),
    ...orphans,
    ...altered.map((blob) => `${blob.sha256} has other bytes`),
  ];
}

/** Each asset that has files, with a digest of its rows in every table, less what differs from run to run. */
async function assetsOf(tables) {
  const assets = await all('SELECT * FROM Asset WHERE revision > 0');
  const namesById = new Map(assets.map(({ id, collectionName, name }) => [id, `${collectionName}/${name}`]));
  const rowsById = new Map(assets.map(({ id }) => [id, {}]));
  for (const table of tables) {
    for (const row of await all(`SELECT * FROM "${table}"`)) {
      const owner = OWNER_COLUMNS.find((column) => column in row);
      const rows = rowsById.get(row[owner]);
      if (rows)
        (rows[table] ??= []).push(
          JSON.stringify({
            ...row,
            ...OF_THE_RUN,
            [owner]: undefined,
            ifpAssetId: namesById.get(row.ifpAssetId),
          }),
        );
    }
  }
  const files = await all('SELECT assetId, number, sha256 FROM RevisionFile');
  const describe = ({ id, revision, indexVersion }) => {
    const digests = Object.entries(rowsById.get(id)).map(([table, rows]) => [
      table,
      sha256(rows.sort().join()),
    ]);
    const own = files.filter(({ assetId }) => assetId === id);
    return {
      revision,
      stale: indexVersion === 0,
      rows: Object.fromEntries(digests),
      files: own.map((row) => `${row.number} ${row.sha256}`).sort(),
    };
  };
  return Object.fromEntries(assets.map((asset) => [namesById.get(asset.id), describe(asset)]));
}

/** What belongs to no asset, under names that none can have: the index of a game's folder, and what was undone. */
async function restOf(tables) {
  const rest = {};
  for (const table of FOLDER_TABLES.filter((name) => tables.includes(name)))
    for (const row of await all(`SELECT * FROM "${table}"`)) {
      const { rows } = (rest[`${row.collectionName}/(folders)`] ??= { rows: {} });
      rows[table] = sha256((rows[table] ?? '') + JSON.stringify(row));
    }
  const undone = tables.includes('Change') ? await all('SELECT number FROM Change WHERE undoneBy') : [];
  for (const { number } of undone) rest[`(change ${number})`] = { isUndone: true };
  return rest;
}

async function inspect() {
  if (script) await promisify(db.exec.bind(db))(script);
  const plain = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'";
  const tables = (await all(plain)).map(({ name }) => name);
  // A process killed while it made the catalog leaves one with no tables.
  return {
    problems: await problemsOf(tables),
    assets: tables.includes('Asset') ? { ...(await assetsOf(tables)), ...(await restOf(tables)) } : {},
  };
}

console.log(JSON.stringify(await inspect().catch((error) => ({ problems: [error.message], assets: {} }))));
db.close();
