import type { Connection } from '../../db/connection.js';
import { insertRows, type NewRow } from '../../db/sql/insert-rows.js';

// Parents before their children.
const INDEX_TABLES = [
  'Scene',
  'Part',
  'Section',
  'PartFlag',
  'Model',
  'CastMember',
  'CastAnimation',
  'Subtitle',
  'SubtitleText',
  'CameraKey',
  'SceneRecord',
  'AnimationFile',
  'AnimationSet',
  'Diagnostic',
  'SearchEntry',
  'Fact',
] as const;

// Rows that wait longer outlive the young heap, and stay in memory until the next full collection.
const ROWS_WORTH_WRITING = 2000;

type IndexTable = (typeof INDEX_TABLES)[number];

/** Gathers the index rows of many assets, so that each table takes a few large inserts. */
export class RowBuffer {
  private readonly rows = new Map<IndexTable, NewRow<IndexTable>[]>();
  private count = 0;

  get isFull(): boolean {
    return this.count >= ROWS_WORTH_WRITING;
  }

  add<Table extends IndexTable>(table: Table, rows: readonly NewRow<Table>[]): void {
    const gathered = this.rows.get(table) ?? [];
    for (const row of rows) gathered.push(row);
    this.rows.set(table, gathered);
    this.count += rows.length;
  }

  flush(sql: Connection): void {
    for (const table of INDEX_TABLES) {
      insertRows(sql, table, this.rows.get(table) ?? [], table === 'Model' ? 'IGNORE' : 'ABORT');
    }
    this.rows.clear();
    this.count = 0;
  }
}
