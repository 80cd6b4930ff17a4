// What the catalog remembers of the sheet at one address: how it went out, and what was last read from it. With this,
// a sheet that is imported again brings only what was changed in it since.
import { groupBy } from '../../../core/group-by.js';
import { pairUp } from '../../../core/pair-up.js';
import type { TimeField } from '../../../formats/sheet/row.js';
import { readStamp, type Stamp, wasExported } from '../../../formats/sheet/stamp.js';
import { sameWords } from '../../../formats/sheet/words.js';
import type { Collection } from '../../contents/collections.js';
import { layersOf } from '../../contents/overlay.js';
import { forgetSheet } from '../../db/sql/records.js';
import type { Db } from '../../db/store.js';
import { contentsOfExchange, exchangesOf, rememberExchange, type Exchange } from '../../history/exchanges.js';
import type { Tx } from '../../history/transact.js';

export interface TypedCell {
  /** A language, a note's column, or one of `TIME_FIELDS`. */
  column: string;
  value: string;
  /** Only a time has one. */
  slackMs?: number;
}

export interface SheetRow {
  /** What the row is about. Rows may share it. */
  id: string;
  stamp?: Stamp;
  cells: TypedCell[];
}

export const lineRowId = (scene: string | undefined, key: string | undefined): string =>
  `${scene ?? ''} ${key?.toUpperCase() ?? ''}`;

/** A cell that differed from its stamp: as it was read, and as the catalog then held it. */
type ReadCell = [column: string, read: string, held: string];

/** Stored as JSON, so it must stay readable. */
interface RememberedRow {
  id: string;
  stamp?: string;
  /** The file has no place for the stamp, or an editor may drop it. */
  isLent?: boolean;
  /** That of the subtitle that a row with no key stands for. */
  key?: string;
  cells?: ReadCell[];
}

export function isValueOf({ value, slackMs }: TypedCell, other: string): boolean {
  return slackMs === undefined
    ? sameWords(value, other)
    : other !== '' && Math.abs(Number(value) - Number(other)) <= slackMs;
}

/** Where one row comes from. */
export class Origin {
  /** Whether the row's changes may as well be an older copy's. */
  isDoubtful = false;

  constructor(
    readonly stamp: Stamp | undefined,
    public remembered: RememberedRow,
  ) {}

  wasExported(cell: TypedCell): boolean {
    if (!this.stamp) return false;
    if (cell.slackMs === undefined) return wasExported(this.stamp, cell.column, cell.value);
    return cell.value !== '' && isValueOf(cell, String(this.stamp[cell.column as TimeField] ?? ''));
  }

  lastRead(column: string): { read: string; held: string } | undefined {
    const [, read, held = ''] = this.remembered.cells?.find(([own]) => own === column) ?? [];
    return read === undefined ? undefined : { read, held };
  }

  /** `held` is what the catalog makes of the cell. A cell that is as it was last read stays as it was remembered. */
  noteRead(cell: TypedCell, held = cell.value): void {
    const last = this.lastRead(cell.column);
    if (last && isValueOf(cell, last.read)) return;
    const others = this.remembered.cells?.filter(([column]) => column !== cell.column) ?? [];
    this.remembered.cells = this.wasExported(cell) ? others : [...others, [cell.column, cell.value, held]];
  }
}

type RowTest = (row: SheetRow, old: RememberedRow) => boolean;

/** Where the row starts and ends now, and where it did. NaN stands for no time. */
function spansOf(
  { cells }: SheetRow,
  old: RememberedRow,
): Record<'start' | 'end' | 'oldStart' | 'oldEnd', number> {
  const now = (field: TimeField): number => Number(cells.find(({ column }) => column === field)?.value);
  const then = (field: TimeField): number =>
    Number(old.cells?.find(([column]) => column === field)?.[1] ?? readStamp(old.stamp ?? '')?.[field]);
  const [start, oldStart] = [now('startMs'), then('startMs')];
  return { start, oldStart, end: start + now('durationMs'), oldEnd: oldStart + then('durationMs') };
}

const startsAlike: RowTest = (row, old) => {
  const { start, oldStart } = spansOf(row, old);
  return start === oldStart;
};

const sharesWords: RowTest = ({ cells }, old) =>
  cells.some(
    (cell) =>
      cell.slackMs === undefined &&
      old.cells?.some(([column, read]) => column === cell.column && isValueOf(cell, read)),
  );

/** For most of the shorter one's time, since neighbours may overlap a little. */
const sharesTime: RowTest = (row, old) => {
  const { start, end, oldStart, oldEnd } = spansOf(row, old);
  const shared = Math.min(end, oldEnd) - Math.max(start, oldStart);
  return 2 * shared > Math.min(end - start, oldEnd - oldStart);
};

/** Tells the rows of one id apart. Only those with a key go by their order in the end. */
function pairRows(rows: SheetRow[], earlier: RememberedRow[]): Map<SheetRow, RememberedRow> {
  const isNext: RowTest = (row, old) =>
    row.stamp !== undefined || (!old.key && rows.length === earlier.length);
  const tests = [startsAlike, sharesWords, sharesTime, isNext];
  const fits = ({ stamp }: SheetRow, old: RememberedRow): boolean =>
    stamp ? stamp.text === old.stamp : !old.stamp || old.isLent === true;
  return pairUp(
    rows,
    earlier,
    tests.map((test) => (row, old) => fits(row, old) && test(row, old)),
  );
}

/** A file that we wrote from another mod is as good as a stranger's. */
function lastExchangeAt(db: Db, collection: Collection, address: string): Exchange | undefined {
  const last = exchangesOf(db, 'SHEET', { mark: address }).find(
    ({ exported, collectionName }) => exported || collectionName === collection.name,
  );
  return last && layersOf(collection).includes(last.collectionName) ? last : undefined;
}

export class SheetMemory {
  private readonly origins = new Map<SheetRow, Origin>();
  private readonly last: Exchange | undefined;
  /** Of rows that this sheet does not have. */
  private absent: RememberedRow[] = [];

  /** Rows that come with no `address` are not remembered. With `isFresh`, nothing earlier counts, not even a stamp. */
  constructor(
    db: Db,
    private readonly collection: Collection,
    private readonly address: string | undefined,
    rows: SheetRow[],
    isFresh?: boolean | null,
  ) {
    this.last = address === undefined ? undefined : lastExchangeAt(db, collection, address);
    const earlier = this.last && !isFresh ? (contentsOfExchange(db, this.last) as RememberedRow[]) : [];
    const byId = new Map(groupBy(earlier, ({ id }) => id));
    for (const [id, own] of groupBy(rows, (row) => row.id)) {
      const pairs = pairRows(own, byId.get(id) ?? []);
      for (const row of own) {
        const stamp = isFresh ? undefined : row.stamp;
        const remembered = pairs.get(row) ?? { id, stamp: stamp?.text };
        this.origins.set(row, new Origin(stamp ?? readStamp(remembered.stamp ?? ''), remembered));
      }
    }
    const paired = new Set(Array.from(this.origins.values(), ({ remembered }) => remembered));
    this.absent = earlier.filter((old) => !paired.has(old));
    this.doubtOtherCopy();
  }

  /**
   * Two people can send back the same export under the same name. A sheet that has lost most of the changes that were
   * last read is taken for another copy, whose cells were never changed. If it brings nothing else, its user is asked.
   */
  private doubtOtherCopy(): void {
    let [kept, lost, fresh] = [0, 0, 0];
    for (const [{ cells }, origin] of this.origins)
      for (const cell of cells) {
        const last = origin.lastRead(cell.column);
        if (last && isValueOf(cell, last.read)) kept++;
        else if (!origin.wasExported(cell)) fresh++;
        else if (last) lost++;
      }
    if (kept >= lost) return;
    this.absent = [];
    for (const origin of this.origins.values()) {
      if (fresh === 0) origin.isDoubtful = true;
      else origin.remembered = { ...origin.remembered, key: undefined, cells: undefined };
    }
  }

  originOf(row: SheetRow): Origin {
    return this.origins.get(row) as Origin;
  }

  /** Undoing the sheet's change forgets it. A reading that changed nothing goes with the one before it. */
  store(tx: Tx): void {
    const { address, collection } = this;
    if (address === undefined) return;
    const rows = [...Array.from(this.origins.values(), ({ remembered }) => remembered), ...this.absent];
    const contents = JSON.stringify(rows.filter(({ isLent, cells }) => isLent || cells?.length));
    const exchange = { collectionName: collection.name, mark: address, address, contents, exported: false };
    rememberExchange(tx, { ...exchange, kind: 'SHEET' }, tx.change.number ?? this.last?.changeNumber ?? null);
  }
}

export interface WrittenSheet {
  address: string;
  /** Those of a subtitle file's cues. */
  stamps?: readonly { id: string; stamp: string }[];
}

/** Whether there is anything to remember or forget. */
export function isWorthRemembering(db: Db, { address, stamps }: WrittenSheet): boolean {
  return stamps !== undefined || exchangesOf(db, 'SHEET', { mark: address }).length > 0;
}

/** What was read from an address says nothing about the file that now lies there. */
export function rememberWritten(tx: Db, collectionName: string, { address, stamps }: WrittenSheet): void {
  forgetSheet(tx, address);
  const contents = stamps && JSON.stringify(stamps.map((own): RememberedRow => ({ ...own, isLent: true })));
  if (contents)
    rememberExchange(
      tx,
      { collectionName, kind: 'SHEET', mark: address, address, contents, exported: true },
      null,
    );
}
