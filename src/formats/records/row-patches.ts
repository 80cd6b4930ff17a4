import { diffArrays } from 'diff';
import { locatingErrors } from '../../core/input-error.js';
import { insertLines, removeLine, replaceLine, type LinePatch } from '../text/patch.js';
import type { TextFile } from '../text/text-file.js';
import { printRow, reprintRow } from './print-row.js';
import { fieldsOf, type RecordKind, type Row, type Values } from './record-kind.js';
import { rowsOf, type Scope } from './scope.js';

// Past this many differences, aligning two lists takes too long and rows are paired by position.
const MOST_ALIGNED_CHANGES = 1000;

export function updateRow<V extends Values>(
  file: TextFile,
  kind: RecordKind<V>,
  row: Row<V>,
  changes: Partial<V>,
): LinePatch[] {
  if (fingerprint(kind, row.values) === fingerprint(kind, { ...row.values, ...changes })) return [];
  const before = file.lines[row.at]?.text ?? '';
  return [replaceLine(row.at, reprintRow(kind, before, { ...row.values, ...changes }))];
}

/** Puts lines at the end of the scope's last block of that tag, making the block if there is none. */
export function appendToBlock(scope: Scope, tag: string, lines: string[]): LinePatch {
  const { blocks, syntax } = scope;
  const own = blocks.findLast((block) => block.tag === tag);
  if (own) return insertLines((own.rows.at(-1)?.at ?? own.close - 1) + 1, lines);

  const rank = (name: string): number => syntax.kinds.findIndex((kind) => kind.tag === name);
  const previous = blocks.findLast((block) => rank(tag) < 0 || (block.kind && rank(block.tag) < rank(tag)));
  const block = [syntax.opening(tag), ...lines, syntax.closing(tag)];
  if (!previous) return insertLines(blocks[0]?.open ?? scope.start, block);
  return previous.closed
    ? insertLines(previous.close + 1, block)
    : insertLines(previous.close, [syntax.closing(previous.tag), ...block]);
}

/** Adds a row before `next`, or after the scope's last row of its kind. */
export function insertRow<V extends Values>(
  scope: Scope,
  kind: RecordKind<V>,
  values: V,
  next?: Row<V>,
): LinePatch {
  const lines = [printRow(kind, values)];
  return next ? insertLines(next.at, lines) : appendToBlock(scope, kind.tag, lines);
}

function fingerprint(kind: RecordKind, values: Values): string {
  return JSON.stringify(fieldsOf(kind).map(([name]) => values[name] ?? null));
}

/** Turns `rows` into `wanted`, touching only the lines that differ. `append` places what goes last. */
export function reconcileRows<V extends Values>(
  file: TextFile,
  kind: RecordKind<V>,
  rows: Row<V>[],
  wanted: V[],
  append: (lines: string[]) => LinePatch,
): LinePatch[] {
  const runs = diffArrays(
    rows.map((row) => fingerprint(kind, row.values)),
    wanted.map((values) => fingerprint(kind, values)),
    { maxEditLength: MOST_ALIGNED_CHANGES },
  );
  const patches: LinePatch[] = [];
  let oldStart = 0;
  let newStart = 0;

  const rewriteUpTo = (oldEnd: number, newEnd: number): void => {
    const old = rows.slice(oldStart, oldEnd);
    const added: string[] = [];
    wanted.slice(newStart, newEnd).forEach((values, offset) =>
      locatingErrors({ field: ['rows', String(newStart + offset)] }, () => {
        const row = old[offset];
        if (row) patches.push(...updateRow(file, kind, row, complete(kind, values)));
        else added.push(printRow(kind, values));
      }),
    );
    for (const row of old.slice(newEnd - newStart)) patches.push(removeLine(row.at));
    const next = rows[oldEnd];
    if (added.length > 0) patches.push(next ? insertLines(next.at, added) : append(added));
  };

  let oldEnd = 0;
  let newEnd = 0;
  for (const { added, removed, count } of runs ?? []) {
    if (!added && !removed) {
      rewriteUpTo(oldEnd, newEnd);
      oldStart = oldEnd + count;
      newStart = newEnd + count;
    }
    if (!added) oldEnd += count;
    if (!removed) newEnd += count;
  }
  rewriteUpTo(rows.length, wanted.length);
  return patches;
}

/** Makes left-out optional fields explicit, so that they clear what the row had. */
function complete<V extends Values>(kind: RecordKind<V>, values: V): V {
  return Object.fromEntries(fieldsOf(kind).map(([name]) => [name, values[name] ?? null])) as V;
}

export function setRows<V extends Values>(
  file: TextFile,
  scope: Scope,
  kind: RecordKind<V>,
  wanted: V[],
): LinePatch[] {
  return reconcileRows(file, kind, rowsOf(scope, kind), wanted, (lines) =>
    appendToBlock(scope, kind.tag, lines),
  );
}

/** Sets or clears a value that a scope has once. Repeats all get it, since the game may heed any of them. */
export function setSingle<V extends Values>(
  file: TextFile,
  scope: Scope,
  kind: RecordKind<V>,
  values: V | null,
): LinePatch[] {
  const rows = rowsOf(scope, kind);
  if (values === null) return rows.map((row) => removeLine(row.at));
  if (rows.length === 0) return [insertRow(scope, kind, values)];
  return rows.flatMap((row) => updateRow(file, kind, row, values));
}
