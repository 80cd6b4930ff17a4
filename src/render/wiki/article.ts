/** Every string is plain text: the printers escape it, so no article can forget to. */
export type Block =
  | { kind: 'heading'; level: 2 | 3; text: string }
  | { kind: 'paragraph'; text: string }
  | { kind: 'facts'; facts: Fact[] }
  | { kind: 'table'; columns: string[]; rows: string[][] };

export type Fact = [label: string, value: string];

export type Article = Block[];

export type WikiFormat = 'MEDIAWIKI' | 'MARKDOWN';

/** A column's heading, and its cell for a row. */
export type Column<Row> = [heading: string, cell: (row: Row) => string | null];

/** Leaves out the columns that no row fills, and the whole table when there is no row. */
export function tableOf<Row>(rows: readonly Row[], columns: Column<Row>[]): Block[] {
  if (rows.length === 0) return [];
  const filled = columns.filter(([, cell]) => rows.some((row) => cell(row)));
  return [
    {
      kind: 'table',
      columns: filled.map(([heading]) => heading),
      rows: rows.map((row) => filled.map(([, cell]) => cell(row) ?? '')),
    },
  ];
}

/** Leaves out the heading of an empty section. */
export function sectionOf(title: string, blocks: Block[]): Block[] {
  return blocks.length > 0 ? [{ kind: 'heading', level: 3, text: title }, ...blocks] : [];
}
