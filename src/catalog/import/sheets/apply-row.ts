// One row is taken whole or not at all: all that it asks for is checked before any of it is done.
import { InputError, InputErrors } from '../../../core/input-error.js';
import { isNameless } from '../../../formats/gxt/look-up.js';
import { TIME_FIELDS, type LineRow, type TimeField } from '../../../formats/sheet/row.js';
import { sameWords } from '../../../formats/sheet/words.js';
import { clock } from '../../../render/clock.js';
import { writtenTimes } from '../../contents/look-ups/scene-contents.js';
import type { TypedCell } from './memory.js';
import type { SheetMerge, Verdict } from './merge.js';
import type { RowScenes } from './row-scenes.js';
import type { HeldWords, NewWords, RowWords } from './row-words.js';
import { refuseRow, type Match, type TimedRow, type Times, type TimingPlan } from './timing-plan.js';

export interface RowContext {
  merge: SheetMerge;
  scenes: RowScenes;
  words: RowWords;
  freeKey(plan: TimingPlan): string;
  wordsOnly: boolean;
  /** A program's rows mean what they say, so their keys are not doubted. */
  isData: boolean;
}

export interface PlacedRow extends TimedRow, Match {
  plan?: TimingPlan;
}

export interface AppliedRow {
  /** Empty for a row with no key that became no subtitle. */
  key: string;
  /** By language. */
  newWords: Map<string, string>;
}

interface TimeWish {
  cell: TypedCell & { column: TimeField };
  held: string;
  verdict: Verdict;
}

interface WordsWish {
  cell: TypedCell;
  held: HeldWords;
  verdict: Verdict;
  wanted?: NewWords;
}

const TIME_NAMES = { startMs: 'start', durationMs: 'duration' };

export function timeCellsOf(row: LineRow): TimeWish['cell'][] {
  return TIME_FIELDS.flatMap((column) =>
    row[column] === undefined
      ? []
      : { column, value: String(row[column]), slackMs: row.slack?.[column] ?? 0 },
  );
}

export const wordCellsOf = ({ words }: LineRow): TypedCell[] =>
  Array.from(words, ([column, value]) => ({ column, value }));

function timeWishes(
  { merge, wordsOnly }: RowContext,
  { row, origin, plan, subtitle, key }: PlacedRow,
): TimeWish[] {
  return (plan && !wordsOnly ? timeCellsOf(row) : []).map((cell) => {
    const held = subtitle ? String(writtenTimes(subtitle)[cell.column]) : '';
    const isGames = (): boolean => plan?.isGames(subtitle?.key ?? key, subtitle, cell.column) ?? false;
    return { cell, held, verdict: merge.verdictOn(origin, cell, { value: held, isGames }) };
  });
}

const withoutMarkup = (words: string): string =>
  words
    .replace(/~n~/gi, '\n')
    .replace(/~[^~\s]+~/g, '')
    .replace(/\n+/g, '\n');

/** A cue with no key may come from a file for watching, which has no markup. */
export const readsAlike = (a: string, b: string): boolean => sameWords(withoutMarkup(a), withoutMarkup(b));

/** Throws the faults of all its languages at once. */
function wordsWishes(
  { merge, words }: RowContext,
  { row, origin, plan, isGuess }: PlacedRow,
  key: string,
  heldKey: string,
): WordsWish[] {
  const faults: InputError[] = [];
  const wishes = wordCellsOf(row).flatMap((cell): WordsWish[] => {
    try {
      const held = words.held(row, plan, heldKey, cell.column);
      const verdict =
        isGuess && readsAlike(cell.value, held.value) ? 'NONE' : merge.verdictOn(origin, cell, held);
      const wanted = verdict === 'NONE' ? undefined : words.encode(row, key, held);
      if (!wanted || sameWords(wanted.value, held.value)) return [{ cell, held, verdict: 'NONE' }];
      return [{ cell, held, wanted, verdict: isGuess && held.value !== '' ? 'CLASH' : verdict }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(...(error instanceof InputErrors ? error.errors : [error]));
      return [];
    }
  });
  if (faults.length > 0) throw new InputErrors(faults);
  words.requireOneWording(
    key,
    wishes.flatMap(({ wanted }) => wanted ?? []),
  );
  return wishes;
}

/** A key that nothing knows is a slip, unless the row makes a subtitle of it or names its table. */
function refuseMistypedKey({ scenes }: RowContext, placed: PlacedRow, key: string, isNew: boolean): void {
  const { row, plan } = placed;
  if (row.table || scenes.isKnown(key)) return;
  const near = scenes.nearKeys(key, isNew ? plan?.startingWith(placed) : plan?.subtitles);
  if (isNew && near)
    refuseRow(`"${plan?.scene.name}" has no ${key}, and another line starts at its time.${near}`);
  if (!isNew)
    refuseRow(
      `No scene shows ${key}, and no GXT has it.${near} For a new line, give the row a scene and times, or name its text table in a column "table".`,
    );
}

/** All that a row asks for. */
interface Wishes {
  key: string;
  /** It asks for a subtitle that is not there. */
  isNew: boolean;
  /** A key whose name is lost cannot stand in a scene, so its words go to the new key. */
  lostKey?: string;
  times: TimeWish[];
  words: WordsWish[];
}

const timesOf = (wishes: TimeWish[]): Partial<Times> =>
  Object.fromEntries(wishes.map(({ cell }) => [cell.column, Number(cell.value)]));

const shown = (time: string | number | undefined): string => clock(Number(time), 3);
const clashes = ({ verdict }: TimeWish | WordsWish): boolean => verdict === 'CLASH';

/** Throws for a bad row. */
function wishesOf(context: RowContext, placed: PlacedRow): Wishes {
  const { row, plan, subtitle } = placed;
  const times = timeWishes(context, placed);
  const asked = times.filter(({ verdict }) => verdict !== 'NONE');
  const isNew = plan !== undefined && !subtitle && asked.length > 0;
  if (isNew && placed.doubt) refuseRow(placed.doubt);
  if (asked.length > 0) plan?.check(subtitle, placed.key, timesOf(isNew ? times : asked));

  const key =
    subtitle?.key ?? placed.key ?? (isNew ? (plan.additionFor(row)?.key ?? context.freeKey(plan)) : row.key);
  if (key === undefined)
    refuseRow(
      context.wordsOnly
        ? 'Only words are being taken, so a row needs a key, or the times of an existing line.'
        : 'A row with no key needs start_ms and duration_ms, to become a subtitle.',
    );
  const lostKey = isNew && row.key && isNameless(row.key) && !placed.key ? row.key : undefined;
  const words = wordsWishes(context, placed, key, lostKey ?? key);
  if (row.key && !subtitle && !context.isData && (isNew || words.some(({ wanted }) => wanted)))
    refuseMistypedKey(context, placed, row.key, isNew);
  return { key, isNew, lostKey, times, words };
}

/** A row with no key that would replace something may not be that line at all. So it is one question, as a whole. */
function isGuessAccepted({ merge }: RowContext, { row, plan, subtitle }: PlacedRow, wishes: Wishes): boolean {
  const words = wishes.words.find(clashes) ?? wishes.words[0];
  const [a, b] = [
    `${words?.held.value ?? ''} (at ${shown(subtitle?.sceneTimeMs)})`,
    `${words?.cell.value ?? ''} (at ${shown(row.startMs)})`,
  ];
  return merge.takes(
    row.place,
    plan?.scene.name ?? '',
    `${wishes.key}, which a row with no key would replace`,
    a,
    b,
  );
}

export function applyRow(context: RowContext, placed: PlacedRow): AppliedRow {
  const { merge, words } = context;
  const { row, origin, plan, subtitle, isGuess } = placed;
  const wishes = wishesOf(context, placed);
  const { key, lostKey, times } = wishes;
  const newWords = new Map<string, string>();
  if (isGuess && [...times, ...wishes.words].some(clashes) && !isGuessAccepted(context, placed, wishes))
    return { key: '', newWords };

  const takes = (verdict: Verdict, what: string, a: string, b: string): boolean =>
    verdict === 'CLASH'
      ? isGuess === true || merge.takes(row.place, plan?.scene.name ?? 'text', `${key}, ${what}`, a, b)
      : verdict === 'CHANGE';
  if (subtitle) {
    const taken = times.filter(({ cell, held, verdict }) =>
      takes(verdict, TIME_NAMES[cell.column], shown(held), shown(cell.value)),
    );
    plan?.move(subtitle, timesOf(taken));
  } else if (
    wishes.isNew &&
    takes(times.some(clashes) ? 'CLASH' : 'CHANGE', 'subtitle', '', `shown at ${shown(row.startMs)}`)
  )
    plan?.add(row, key);
  for (const { cell, held, verdict } of times) origin.noteRead(cell, verdict === 'NONE' ? held : undefined);

  for (const { cell, held, verdict, wanted } of wishes.words) {
    origin.noteRead(cell, wanted ? wanted.value : held.value);
    if (!wanted || !(words.isWritten(key, held) || takes(verdict, cell.column, held.value, wanted.value)))
      continue;
    words.write(row.place, key, wanted);
    newWords.set(cell.column, wanted.value);
  }
  for (const language of lostKey ? words.drafts.keys() : []) {
    const held = words.held(row, plan, lostKey ?? key, language);
    if (held.codes && !newWords.has(language))
      words.write(row.place, key, { held, codes: held.codes, signs: [] });
  }
  if (key !== row.key && (!row.key || isNameless(row.key))) origin.remembered.key = key;
  return { key, newWords };
}
