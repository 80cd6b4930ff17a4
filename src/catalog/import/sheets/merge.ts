// A sheet is merged cell by cell: only what its user changed is taken, and never over a change that they have not seen.
import type { Code } from '../../../core/codes/index.js';
import { diagnosticOf, type Diagnostic } from '../../../core/diagnostic.js';
import { InputError, InputErrors, type InputErrorPlace } from '../../../core/input-error.js';
import { count } from '../../../core/wording.js';
import type { Conflict, Merger } from '../../../scenes/merge/three-way.js';
import { mergerFor, refuseStrayChoices, type Choices } from '../../mods/choices.js';
import { isValueOf, type Origin, type TypedCell } from './memory.js';

/** In a conflict, side A is the catalog and side B the sheet. */
export interface SheetChoices extends Choices {
  overwriteEdits?: boolean | null;
  keepEdits?: boolean | null;
  skipBadRows?: boolean | null;
  /** Takes every cell for a changed one, as if the sheet had no stamps and had never been read. */
  allCells?: boolean | null;
}

export interface SheetReport {
  /** All settled, since an open one refuses the sheet. */
  conflicts: Conflict[];
  /** Why rows were left out. */
  skipped: Diagnostic[];
  skippedRows: number;
  /** Cells that were not changed in the sheet, and for which the catalog has something else. */
  cellsLeft: number;
  warnings: Diagnostic[];
}

/** What the catalog has for a cell. */
export interface HeldCell {
  /** Empty for nothing. */
  value: string;
  /** Whether it is as the game has it, and so nobody's work. */
  isGames(): boolean;
}

/** NONE asks for nothing, CHANGE is safe to store, and CLASH needs a choice. */
export type Verdict = 'NONE' | 'CHANGE' | 'CLASH';

const MOST_ERRORS = 1000;
const NOTICEABLE_MS = 50;

const byPlace = ({ place: a }: InputError, { place: b }: InputError): number =>
  (a.file ?? '').localeCompare(b.file ?? '') || (a.line ?? 0) - (b.line ?? 0);

export class SheetMerge {
  private readonly merger: Merger;
  private readonly errors: InputError[] = [];
  private readonly open: InputError[] = [];
  private cellsLeft = 0;
  private timesRounded = 0;

  constructor(readonly choices: SheetChoices) {
    const { overwriteEdits, keepEdits, prefer } = choices;
    this.merger = mergerFor({ ...choices, prefer: overwriteEdits ? 'B' : keepEdits ? 'A' : prefer });
  }

  reject(errors: readonly InputError[]): void {
    for (const error of errors) this.errors.push(error);
  }

  /** Does one row's work. If that throws, the row is a bad one. */
  attempt<Result>(place: InputErrorPlace, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const faults = error instanceof InputErrors ? error.errors : [error];
      this.reject(faults.map(({ code, message }) => new InputError(code, message, place)));
    }
  }

  verdictOn(origin: Origin, cell: TypedCell, held: HeldCell): Verdict {
    if (isValueOf(cell, held.value)) {
      if (cell.slackMs && Math.abs(Number(cell.value) - Number(held.value)) > NOTICEABLE_MS)
        this.timesRounded++;
      return 'NONE';
    }
    const last = origin.lastRead(cell.column);
    const exactly = (value: string): TypedCell => ({ ...cell, value, slackMs: cell.slackMs && 0 });
    const isAsLastHeld = last !== undefined && isValueOf(exactly(last.held), held.value);
    if (last ? isValueOf(cell, last.read) : origin.wasExported(cell)) {
      if (!isAsLastHeld) this.cellsLeft++;
      return 'NONE';
    }
    const isUntouched = isAsLastHeld || origin.wasExported(exactly(held.value));
    return !origin.isDoubtful && (isUntouched || held.isGames()) ? 'CHANGE' : 'CLASH';
  }

  /** Whether the sheet wins a clash. `a` is what the catalog has, and `b` what the sheet has. */
  takes(place: InputErrorPlace, within: string, subject: string, a: string, b: string): boolean {
    this.merger.within = within;
    const side = this.merger.conflict(subject, { base: null, a: a || null, b: b || null });
    const [ours, theirs] = [a, b].map((value) => (value ? JSON.stringify(value) : 'nothing'));
    if (!this.merger.conflicts.at(-1)?.choice)
      this.open.push(
        new InputError(
          'IMPORT_CONFLICT',
          `${subject}: the catalog has ${ours}, and this file has ${theirs}.`,
          place,
        ),
      );
    return side === 'b';
  }

  /** Throws all that keeps the sheet from being stored. `sumUp` may say once what many rows have wrong. */
  finish(sumUp = (errors: InputError[]): InputError[] => errors): SheetReport {
    const { choices, merger, open, cellsLeft, timesRounded } = this;
    const skippedRows = new Set(this.errors.map(({ place }) => JSON.stringify(place))).size;
    const faults = sumUp(this.errors.sort(byPlace)).slice(0, MOST_ERRORS);
    const advice = `That would replace ${count(open.length, 'edit')} in the catalog.`;
    const refusals = [
      ...(choices.skipBadRows ? [] : faults),
      ...open
        .slice(0, MOST_ERRORS)
        .map(
          ({ code, message, place }, at, all) =>
            new InputError(code, at === all.length - 1 ? `${message}\n${advice}` : message, place),
        ),
    ];
    if (refusals.length > 0) throw new InputErrors(refusals);
    refuseStrayChoices(choices, merger);

    const warning = (amount: number, code: Code, message: string): Diagnostic[] =>
      amount > 0 ? [{ severity: 'WARNING', code, message }] : [];
    return {
      conflicts: merger.conflicts,
      skipped: faults.map((fault) => diagnosticOf(fault)),
      skippedRows,
      cellsLeft,
      warnings: [
        ...warning(
          cellsLeft,
          'CELLS_LEFT',
          `The catalog keeps its own version of ${count(cellsLeft, 'cell')} that nobody changed in the file.`,
        ),
        ...warning(
          timesRounded,
          'TIME_ROUNDED',
          `The file has ${count(timesRounded, 'time')} rounded to whole seconds, so the catalog keeps the exact value. To move a line by less than a second, give a decimal, such as 0:25.0.`,
        ),
      ],
    };
  }
}
