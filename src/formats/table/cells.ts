/** Text that a spreadsheet would run, or that looks as if it had been kept from running. */
export const FORMULA_START = /^'*[=+\-@\t\r＝＋－＠]/;

/** Undoes the apostrophe that keeps a spreadsheet from running a cell as a formula. */
export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA_START.test(cell) ? cell.slice(1) : cell;
}
