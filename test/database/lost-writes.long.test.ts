// Used bare, Prisma's SQLite adapters show rows that are not committed, and lose writes that they reported as done.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { serializedAdapter } from '../../src/catalog/db/adapter.js';
import { Connection } from '../../src/catalog/db/connection.js';
import { explainFault } from '../../src/catalog/db/faults.js';
import { Store } from '../../src/catalog/db/store.js';
import { PrismaClient } from '../../src/generated/prisma/client.js';
import { valueOf } from '../support/catalog-file.js';
import { tempDb } from '../support/temp.js';
import { until } from '../support/until.js';

const cwd = fileURLToPath(new URL('../..', import.meta.url));
const OPEN =
  'const db = new (require("@photostructure/sqlite").DatabaseSync)(process.argv[1], { timeout: 5000, returnArrays: true });';

/** What another process finds, which is what has reached the file. */
function namesOnDisk(file) {
  const script = `${OPEN} console.log(JSON.stringify(db.prepare("SELECT name FROM Model ORDER BY 1").all().flat()))`;
  return JSON.parse(execFileSync(process.execPath, ['-e', script, file], { cwd, encoding: 'utf8' }));
}

/** Has another process take the write lock. Gives the way to make it let go. */
async function lockElsewhere(file) {
  const script = `${OPEN} db.exec("BEGIN IMMEDIATE"); console.log(); process.stdin.resume().on("end", () => db.exec("COMMIT"))`;
  const child = spawn(process.execPath, ['-e', script, file], { cwd });
  await once(child.stdout, 'data');
  return () => (child.stdin.end(), once(child, 'close'));
}

/** Counts the calls of some of an object's methods. */
function countCalls(object, ...methods) {
  const calls = { count: 0 };
  for (const name of methods) {
    const method = object[name].bind(object);
    object[name] = (...args) => (calls.count++, method(...args));
  }
  return calls;
}

const add = (client, name) => client.model.create({ data: { name } });

let file, store;
beforeEach(async () => {
  file = tempDb();
  store = await Store.open(file, { patienceMs: 50 });
});
afterEach(() => store.close());

// Older ones can lose a commit when another process resets the write-ahead log.
test('the linked SQLite is 3.51.3 or later', () => {
  const [[version]] = store.reader.sql.execute('SELECT sqlite_version()').rows;
  expect(version.localeCompare('3.51.3', 'en', { numeric: true })).toBeGreaterThanOrEqual(0);
});

describe('one Prisma client behind the serialising adapter', () => {
  let prisma, requests;
  beforeEach(async () => {
    const adapter = serializedAdapter(new Connection(file), 50);
    requests = countCalls(await adapter.connect(), 'queryRaw', 'executeRaw', 'startTransaction');
    prisma = new PrismaClient({ adapter });
  });
  afterEach(() => prisma.$disconnect());

  /** Starts a transaction that has written a row. Gives the way to roll it back, once another request has come. */
  async function openTransaction() {
    let ended;
    const fail = await new Promise((opened) => {
      ended = prisma.$transaction(async (tx) => {
        await add(tx, 'uncommitted');
        await new Promise((_, reject) => opened(reject));
      });
    });
    const before = requests.count;
    return async () => {
      await until(() => requests.count > before);
      fail(new Error('undone'));
      await expect(ended).rejects.toThrow('undone');
    };
  }

  test('a read does not see the rows of an open transaction', async () => {
    const rollBack = await openTransaction();
    const [count] = await Promise.all([prisma.model.count(), rollBack()]);
    expect(count).toBe(0);
  });

  test('a plain write is not rolled back with an open transaction', async () => {
    const rollBack = await openTransaction();
    await Promise.all([add(prisma, 'plain'), rollBack()]);
    expect(namesOnDisk(file)).toEqual(['plain']);
  });

  test('writes reach the disk after a plain write has met a lock', async () => {
    const unlock = await lockElsewhere(file);
    await expect(add(prisma, 'refused').finally(unlock)).rejects.toThrow();
    await prisma.collection.create({ data: { name: 'other' } });
    await add(prisma, 'later');
    expect(namesOnDisk(file)).toEqual(['later']);
  });

  test('a transaction that gave up waiting does not block the next', async () => {
    const rollBack = await openTransaction();
    await expect(prisma.$transaction((tx) => add(tx, 'late'), { maxWait: 10 })).rejects.toThrow();
    await rollBack();
    await prisma.$transaction((tx) => add(tx, 'next'));
    expect(namesOnDisk(file)).toEqual(['next']);
  });

  test('a nested transaction rolls back alone', async () => {
    await prisma.$transaction(async (tx) => {
      await add(tx, 'outer');
      const inner = tx.$transaction((nested) =>
        add(nested, 'inner').then(() => Promise.reject(new Error('undone'))),
      );
      await expect(inner).rejects.toThrow('undone');
    });
    expect(namesOnDisk(file)).toEqual(['outer']);
  });
});

describe('the store', () => {
  test('runs 50 concurrent writes one at a time, and keeps exactly those that succeeded', async () => {
    const results = await Promise.allSettled(
      Array.from({ length: 50 }, (_, index) =>
        store.write(async ({ prisma, sql }) => {
          const count = await prisma.model.count();
          await nextTurn();
          sql.execute('INSERT INTO Model (name) VALUES (?)', [`m${100 + count}`]);
          if (index % 5 === 0) throw new Error('undone');
        }),
      ),
    );
    expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(40);
    expect(namesOnDisk(file)).toEqual(Array.from({ length: 40 }, (_, index) => `m${100 + index}`));
  });

  test('answers reads during a write, from what is committed', async () => {
    await store.write(async ({ prisma }) => {
      await add(prisma, 'new');
      expect(await store.reader.prisma.model.count()).toBe(0);
    });
    expect(await store.reader.prisma.model.count()).toBe(1);
  });

  test('cannot write through its reader', async () => {
    await expect(add(store.reader.prisma, 'stray')).rejects.toThrow('readonly');
  });

  test("gives up on another process's lock with a sentence, and later writes reach the disk", async () => {
    const unlock = await lockElsewhere(file);
    const error = await store.write(({ prisma }) => add(prisma, 'refused')).catch((thrown) => thrown);
    await unlock();
    expect(explainFault(error, 'It')?.message).toBe(
      'It is locked by another program; try again when that has finished.',
    );
    await store.write(({ prisma }) => add(prisma, 'later'));
    expect(namesOnDisk(file)).toEqual(['later']);
  });

  test("waits out another process's lock, reading meanwhile", async () => {
    const patient = await Store.open(file);
    const unlock = await lockElsewhere(file);
    const tries = countCalls(patient.writing, 'exec');
    const written = patient.write(({ prisma }) => add(prisma, 'waited'));
    await until(() => tries.count > 1);
    expect(await patient.reader.prisma.model.count().finally(unlock)).toBe(0);
    await written;
    await patient.close();
    expect(namesOnDisk(file)).toEqual(['waited']);
  });

  test('reports a commit that fails, and takes the next write', async () => {
    const orphan =
      "PRAGMA defer_foreign_keys = ON; INSERT INTO Asset (collectionName, kind, name) VALUES ('no', 'GXT', 'a')";
    const failing = store.write(({ prisma, sql }) => add(prisma, 'undone').then(() => sql.exec(orphan)));
    await expect(failing).rejects.toThrow('FOREIGN KEY');
    await store.write(({ prisma }) => add(prisma, 'next'));
    expect(namesOnDisk(file)).toEqual(['next']);
  });

  test('undoes a write that runs out of room, and takes the next', async () => {
    const failing = store.write(async ({ prisma, sql }) => {
      await add(prisma, 'undone');
      sql.exec('PRAGMA max_page_count = 500');
      sql.execute("INSERT INTO Blob (sha256, bytes) VALUES ('big', zeroblob(9000000))");
    });
    expect(explainFault(await failing.catch((error) => error), 'It')?.message).toBe(
      'It cannot grow because the disk is full; free some space and try again.',
    );
    await store.write(({ prisma }) => add(prisma, 'next'));
    expect(namesOnDisk(file)).toEqual(['next']);
  });

  test('keeps its settings and its descriptors over many transactions', async () => {
    const descriptors = () => (existsSync('/dev/fd') ? readdirSync('/dev/fd').length : null);
    const before = descriptors();
    for (let count = 0; count < 200; count++) await store.write(({ prisma }) => prisma.model.count());
    // Windows has no way to count them.
    if (before !== null) expect(descriptors()).toBeLessThan(before + 20);
    const settings = await store.write(async ({ sql }) =>
      ['journal_mode', 'synchronous', 'foreign_keys'].map((name) => valueOf(sql, `PRAGMA ${name}`)),
    );
    expect(settings).toEqual(['wal', 2, 1]);
  });

  test('finishes its writes before closing, refuses later ones, and leaves all in the one file', async () => {
    const written = store.write(async ({ prisma, sql }) => {
      await add(prisma, 'first');
      await nextTurn();
      sql.execute("INSERT INTO Model (name) VALUES ('second')");
    });
    const closed = store.close();
    await expect(store.write(({ prisma }) => add(prisma, 'late'))).rejects.toThrow('has been closed');
    await Promise.all([written, closed]);

    const copy = tempDb();
    copyFileSync(file, copy);
    expect(namesOnDisk(copy)).toEqual(['first', 'second']);
  });
});
