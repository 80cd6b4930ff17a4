import type { Diagnostic } from '../../../core/diagnostic.js';
import { groupBy } from '../../../core/group-by.js';
import { InputError } from '../../../core/input-error.js';
import { count } from '../../../core/wording.js';
import { isNameless } from '../../../formats/gxt/look-up.js';
import { plainTwinWarnings } from '../../../formats/gxt/plain-twins.js';
import type { LineRow, LineRows } from '../../../formats/sheet/row.js';
import { wasExported, type Stamp } from '../../../formats/sheet/stamp.js';
import { placeSubtitles } from '../../../scenes/edits/subtitles.js';
import { gameLimits } from '../../../scenes/game-limits.js';
import { subtitleOverlap } from '../../../scenes/rules/subtitle-overlap.js';
import { raisedLimitsOf, requireGame, type Collection } from '../../contents/collections.js';
import type { KeyedSubtitle } from '../../contents/look-ups/scene-contents.js';
import { keyMakerFor } from '../../contents/text/free-keys.js';
import { changeReportOf, commit, type ChangeReport, type NewRevision } from '../../history/commit.js';
import { openForChange, revisionsFor } from '../../history/open-scene.js';
import { warningsAbout } from '../../history/text-warnings.js';
import type { Tx } from '../../history/transact.js';
import {
  applyRow,
  readsAlike,
  timeCellsOf,
  wordCellsOf,
  type AppliedRow,
  type PlacedRow,
  type RowContext,
} from './apply-row.js';
import { lineRowId, Origin, SheetMemory, type SheetRow } from './memory.js';
import { SheetMerge, type SheetChoices, type SheetReport } from './merge.js';
import { readingWarnings } from './reading-warnings.js';
import { RowScenes } from './row-scenes.js';
import { RowWords } from './row-words.js';
import type { TimedRow, TimingPlan } from './timing-plan.js';

export interface LinesOutcome extends ChangeReport, SheetReport {
  /** The key of each row, in order, made up where it had none. */
  keys: string[];
  /** How many signs were written as their plain twins. */
  plainTwins: number;
}

export interface LinesChoices extends SheetChoices {
  wordsOnly?: boolean | null;
}

/** The rows of one file. Those that a program gave as data have no address. */
export type LinesOfFile = LineRows & { address?: string };

interface FoundRow extends SheetRow {
  /** As the file has it. */
  read: LineRow;
  row: LineRow;
  plan?: TimingPlan;
}

/** A stamp does not speak for a row that was copied to another key, nor for its times in another scene. */
function ownStampOf({ stamp, key }: LineRow, plan: TimingPlan | undefined): Stamp | undefined {
  if (!stamp || !wasExported(stamp, 'key', key?.toUpperCase() ?? '')) return undefined;
  return plan && wasExported(stamp, 'scene', plan.scene.name) ? stamp : { text: stamp.text };
}

/** A row that nobody changed is no fault, even if its scene has gone. */
function isAsExported(row: LineRow): boolean {
  const origin = new Origin(row.stamp, { id: '' });
  const names = [
    { column: 'scene', value: row.scene ?? '' },
    { column: 'key', value: row.key?.toUpperCase() ?? '' },
  ];
  return [...names, ...timeCellsOf(row), ...wordCellsOf(row)].every((cell) => origin.wasExported(cell));
}

function findRows({ merge, scenes, wordsOnly }: RowContext, rows: readonly LineRow[]): FoundRow[] {
  const found = rows.flatMap(
    (read) =>
      merge.attempt(read.place, (): FoundRow[] => {
        let plan;
        try {
          plan = scenes.planFor(read);
        } catch (error) {
          if (merge.choices.allCells || !isAsExported(read)) throw error;
        }
        const keyed = scenes.withKeyOfTag(read, plan);
        const row = wordsOnly && keyed.key ? { ...keyed, startMs: undefined, durationMs: undefined } : keyed;
        const cells = [...timeCellsOf(row), ...wordCellsOf(row)];
        return [
          { read, row, plan, cells, id: lineRowId(plan?.scene.name, row.key), stamp: ownStampOf(row, plan) },
        ];
      }) ?? [],
  );
  // Of a row and its copy, which shows the line a second time, the one that stayed in its place keeps the stamp.
  for (const [, copies] of groupBy(
    found.filter(({ stamp }) => stamp),
    ({ id, stamp }) => `${id} ${stamp?.text}`,
  )) {
    const first = copies.find(({ row, stamp }) => row.startMs === stamp?.startMs) ?? copies[0];
    for (const copy of copies) if (copy.row.startMs !== first?.row.startMs) copy.stamp = undefined;
  }
  return found;
}

/** Said before the rows are matched and placed, which takes long for thousands. */
function refuseCrowd(mod: Collection, { scene, subtitles }: TimingPlan, rows: readonly TimedRow[]): void {
  const limit = gameLimits(requireGame(mod), raisedLimitsOf(mod)).subtitles ?? Infinity;
  const parts = 1 + (subtitles.at(-1)?.part ?? 0);
  if (rows.length <= subtitles.length + limit * parts) return;
  const message = `It has ${count(rows.length, 'row')} with times for "${scene.name}", and the game has room for ${count(limit, 'subtitle')} in a scene.`;
  throw new InputError('TOO_LARGE', message, { file: rows[0]?.row.place.file });
}

function placeRows(
  context: RowContext,
  mod: Collection,
  found: FoundRow[],
  memory: SheetMemory,
): Map<FoundRow, PlacedRow> {
  const placed = new Map(
    found.map((own): [FoundRow, PlacedRow] => {
      const [{ row, plan }, origin] = [own, memory.originOf(own)];
      const key = origin.remembered.key ?? (row.key && !isNameless(row.key) ? row.key : undefined);
      return [own, { row, plan, origin, key }];
    }),
  );
  for (const [plan, rows] of groupBy([...placed.values()], (own) => own.plan)) {
    if (!plan) continue;
    const timed = rows.filter(({ row }) => (row.startMs ?? row.durationMs) !== undefined);
    refuseCrowd(mod, plan, timed);
    const says = ({ row }: TimedRow, { key }: KeyedSubtitle): boolean =>
      [...row.words].some(
        ([language, words]) =>
          context.words.drafts.has(language) &&
          readsAlike(words, context.words.held(row, plan, key, language).value),
      );
    const named = new Set(rows.flatMap(({ key }) => key?.toUpperCase() ?? []));
    for (const [row, match] of plan.match(timed, named, says, !context.isData)) Object.assign(row, match);
  }
  return placed;
}

function contextFor(
  tx: Tx,
  mod: Collection,
  files: readonly LinesOfFile[],
  choices: LinesChoices,
): RowContext {
  const words = new RowWords(tx, mod);
  const taken = new Set(files.flatMap(({ rows }) => rows.map(({ key, tag }) => (key ?? tag)?.toUpperCase())));
  const makers = new Map<TimingPlan, () => string>();
  return {
    words,
    merge: new SheetMerge(choices),
    scenes: new RowScenes(
      tx,
      mod,
      Array.from(words.drafts.values(), ({ text }) => text),
    ),
    wordsOnly: choices.wordsOnly ?? false,
    isData: files.every(({ address }) => address === undefined),
    freeKey(plan) {
      const make = makers.get(plan) ?? keyMakerFor(tx, mod, plan.scene.name, taken);
      makers.set(plan, make);
      return make();
    },
  };
}

/** Merges the rows of each file into a mod, as one change. Throws every fault and open conflict at once. */
export function applyLineRows(
  tx: Tx,
  mod: Collection,
  files: readonly LinesOfFile[],
  choices: LinesChoices,
): LinesOutcome {
  const context = contextFor(tx, mod, files, choices);
  const { merge, scenes, words } = context;
  const applied = new Map<LineRow, PlacedRow & AppliedRow>();
  const memories = files.map(({ address, rows, errors }) => {
    merge.reject(errors);
    const found = findRows(context, rows);
    const memory = new SheetMemory(tx, mod, address, found, choices.allCells);
    for (const [{ read }, placed] of placeRows(context, mod, found, memory))
      merge.attempt(read.place, () => applied.set(read, { ...placed, ...applyRow(context, placed) }));
    return memory;
  });
  const merged = merge.finish((errors) => words.sumUp(errors));

  function* revisions(): Iterable<NewRevision> {
    for (const draft of words.drafts.values()) yield* draft.revisions({ kind: 'EDIT' });
    yield* words.fxt.revisions();
    for (const { scene, placings } of scenes.plans.values()) {
      if (placings.length === 0) continue;
      const open = openForChange(tx, scene.id);
      yield* revisionsFor(tx, open, placeSubtitles(open.scene, placings));
    }
  }
  const { changed, warnings: broken } = changeReportOf(commit(tx, revisions()));
  for (const memory of memories) memory.store(tx);

  const warnings: Diagnostic[] = [
    ...files.flatMap((file) => file.warnings),
    ...merged.warnings,
    ...plainTwinWarnings(words.signs),
    ...words.fxt.warnings,
    ...[...words.drafts.values()].flatMap((draft) => warningsAbout(tx, mod, draft)),
    // A file's overlaps are told by their rows.
    ...(context.isData
      ? broken
      : [
          ...broken.filter(({ code }) => code !== subtitleOverlap.code),
          ...readingWarnings([...applied.values()], words),
        ]),
  ];
  const keys = files.flatMap(({ rows }) => rows.map((row) => applied.get(row)?.key ?? ''));
  return { ...merged, changed, warnings, keys, plainTwins: words.signs.length };
}
