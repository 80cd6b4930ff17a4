import type { BigIntStats } from 'node:fs';
import { statSync } from 'node:fs';
import { Connection } from './connection.js';
import { faultOf } from './faults.js';

const LARGEST_COUNT = 2 ** 31 - 1;

/**
 * Notices when a catalog is removed or replaced while it is open. SQLite would go on writing to the old file, or mix
 * the pages of two. Each commit raises a count in the file's header, so a copy made over it in place shows too.
 */
export class FileWatch {
  private seen: BigIntStats;
  private highest = 0;
  private isLost = false;

  constructor(private readonly reader: Connection) {
    this.seen = statSync(reader.file, { bigint: true });
  }

  /** Runs the work of one write transaction. */
  async guard<T>(writing: Connection, work: () => T | Promise<T>): Promise<T> {
    this.confirm();
    const changedRows = (): unknown => writing.execute('SELECT total_changes()').rows[0]?.[0];
    const before = changedRows();
    const result = await work();
    if (changedRows() !== before)
      writing.exec(`PRAGMA user_version = ${Math.min(countIn(writing) + 1, LARGEST_COUNT)}`);
    return result;
  }

  confirm(): void {
    this.isLost ||= !this.isSameFile();
    if (!this.isLost) return;
    const problem =
      'was removed or replaced while it was open, so no change can be saved; start the program again';
    throw faultOf(this.reader.file, 'CATALOG_REPLACED', problem);
  }

  private isSameFile(): boolean {
    const now = statSync(this.reader.file, { bigint: true, throwIfNoEntry: false });
    if (now?.ino !== this.seen.ino || now.dev !== this.seen.dev) return false;
    const isUntouched = now.mtimeNs === this.seen.mtimeNs && now.size === this.seen.size;
    this.seen = now;
    const held = countIn(this.reader);
    if (held < this.highest) return false;
    this.highest = held;
    if (isUntouched) return true;
    // An open connection answers from its cache, and a new one from the file. Another process may commit in between.
    const fresh = new Connection(this.reader.file, { readOnly: true });
    try {
      return fresh.peek('user_version') === held || countIn(this.reader) !== held;
    } finally {
      fresh.close();
    }
  }
}

function countIn(connection: Connection): number {
  return Number(connection.pragma('user_version'));
}
