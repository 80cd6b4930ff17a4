import type { ComponentChildren, VNode } from 'preact';
import { isFilled } from './slate.js';

export type Column<Row> = [heading: string, cell: (row: Row) => ComponentChildren];

interface TableProps<Row> {
  caption: string;
  rows: readonly Row[];
  columns: Column<Row>[];
}

/** Leaves out the columns that no row fills. On a phone it scrolls sideways, by keyboard too. */
export function Table<Row>({ caption, rows, columns }: TableProps<Row>): VNode | null {
  if (rows.length === 0) return null;
  const filled = columns.filter(([, cell]) => rows.some((row) => isFilled(cell(row))));
  return (
    <div class="table" role="group" aria-label={caption} tabIndex={0}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {filled.map(([heading]) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {filled.map(([, cell]) => (
                <td>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
