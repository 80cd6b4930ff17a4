import type { ComponentChildren, VNode } from 'preact';
import { count } from '../../core/wording.js';
import { isFilled } from './slate.js';

export type Column<Row> = [heading: string, cell: (row: Row) => ComponentChildren];

interface TableProps<Row> {
  caption: string;
  rows: readonly Row[];
  columns: Column<Row>[];
}

const MOST_OPEN_ROWS = 12;

/** A long one starts folded, so that it does not push the rest of the page away. */
export function Table<Row>(props: TableProps<Row>): VNode | null {
  const { caption, rows } = props;
  if (rows.length === 0) return null;
  if (rows.length <= MOST_OPEN_ROWS) return <OpenTable {...props} />;
  return (
    <details class="long-table">
      <summary>
        <b>{caption}</b> {count(rows.length, 'row')}
      </summary>
      <OpenTable {...props} />
    </details>
  );
}

/** Leaves out the columns that no row fills. On a phone it scrolls sideways, by keyboard too. */
function OpenTable<Row>({ caption, rows, columns }: TableProps<Row>): VNode {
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
