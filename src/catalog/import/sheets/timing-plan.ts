import { isClassic } from '../../../core/game.js';
import { groupBy } from '../../../core/group-by.js';
import { InputError } from '../../../core/input-error.js';
import { pairUp } from '../../../core/pair-up.js';
import { CLASSIC } from '../../../formats/classic-cut/records.js';
import { GTA4 } from '../../../formats/gta4-cut/records.js';
import { TIME_FIELDS, type LineRow, type TimeField } from '../../../formats/sheet/row.js';
import type { SubtitlePlacing } from '../../../scenes/edits/subtitles.js';
import type { ShownLine } from '../../../scenes/reading.js';
import { sameName } from '../../../scenes/records.js';
import { writtenTimes, type KeyedSubtitle } from '../../contents/look-ups/scene-contents.js';
import type { SceneRow } from '../../contents/look-ups/scenes.js';
import type { Origin } from './memory.js';

export type Times = Record<TimeField, number>;

export interface TimedRow {
  row: LineRow;
  origin: Origin;
  /** Its own, or the one that it was given when it was last read. Undefined for a key whose name is lost. */
  key?: string;
}

/** The subtitle that a row stands for. With none, the row is a new one. */
export interface Match {
  subtitle?: KeyedSubtitle;
  /** The row has no key, and only its times say that it is this subtitle. */
  isGuess?: boolean;
  /** Why the row cannot be a new subtitle. */
  doubt?: string;
}

export type Addition = Times & { key: string };

export function refuseRow(message: string): never {
  throw new InputError('BAD_ROW', message);
}

const isAt = ({ row }: TimedRow, subtitle: KeyedSubtitle, field: TimeField = 'startMs'): boolean =>
  Math.abs((row[field] ?? NaN) - writtenTimes(subtitle)[field]) <= (row.slack?.[field] ?? 0);

const earlierStartOf = ({ origin }: TimedRow): number =>
  Number(origin.lastRead('startMs')?.held ?? origin.stamp?.startMs);

/** What rows do to the subtitles of one scene. */
export class TimingPlan {
  private readonly moves = new Map<KeyedSubtitle, Partial<Times>>();
  /** By start and typed key, since the files of two languages bring the same new cue. */
  private readonly additions = new Map<string, Addition>();

  constructor(
    readonly scene: SceneRow,
    readonly subtitles: KeyedSubtitle[],
    /** Those of the scene as the game has it. */
    readonly games: KeyedSubtitle[],
  ) {}

  private matchKeyed(key: string, rows: TimedRow[]): [TimedRow, Match][] {
    const shown = this.subtitles.filter((subtitle) => sameName(subtitle.key, key));
    const sure = pairUp(rows, shown, [
      (row, subtitle) => earlierStartOf(row) === writtenTimes(subtitle).startMs,
      isAt,
    ]);
    const isRepeat = (row: TimedRow, subtitle: KeyedSubtitle): boolean =>
      isAt(row, subtitle) && [...sure].some(([other, own]) => own === subtitle && isAt(other, own));
    for (const row of rows) {
      const subtitle = sure.get(row) ?? shown.find((own) => isRepeat(row, own));
      if (subtitle) sure.set(row, subtitle);
    }
    const free = shown.filter((subtitle) => ![...sure.values()].includes(subtitle));
    const rest = rows.filter((row) => !sure.has(row));
    const isUnclear = free.length > Math.max(1, rest.length);
    const inOrder = pairUp(rest, isUnclear ? [] : free, [(row) => earlierStartOf(row) >= 0, () => true]);
    const doubt = `"${this.scene.name}" shows ${key} ${shown.length} times. Keep all its rows, so that it is clear which one moves.`;
    return rows.map((row) => [
      row,
      { subtitle: sure.get(row) ?? inOrder.get(row), doubt: isUnclear ? doubt : undefined },
    ]);
  }

  /**
   * Takes the timed rows of one file, and all the keys that the file names. `says` tells whether a subtitle has a row's
   * words. Without `mayGuess`, a row with no key is new unless both its start and its words are there already.
   */
  match(
    rows: TimedRow[],
    named: Set<string>,
    says: (row: TimedRow, subtitle: KeyedSubtitle) => boolean,
    mayGuess: boolean,
  ): Map<TimedRow, Match> {
    const isAdded = ({ key }: KeyedSubtitle): boolean => !this.games.some((own) => sameName(own.key, key));
    const guesses = [
      (row: TimedRow, subtitle: KeyedSubtitle) =>
        isAt(row, subtitle) && (isAdded(subtitle) || isAt(row, subtitle, 'durationMs')),
      (row: TimedRow, subtitle: KeyedSubtitle) => isAdded(subtitle) && says(row, subtitle),
    ];
    const unnamed = this.subtitles.filter(({ key }) => !named.has(key.toUpperCase()));
    return new Map(
      groupBy(rows, ({ key }) => key?.toUpperCase()).flatMap(([key, own]) => {
        if (key) return this.matchKeyed(key, own);
        const pairs = pairUp(own, unnamed, [
          (row, subtitle) => isAt(row, subtitle) && says(row, subtitle),
          ...(mayGuess ? guesses : []),
        ]);
        return own.map((row): [TimedRow, Match] => [
          row,
          { subtitle: pairs.get(row), isGuess: pairs.has(row) },
        ]);
      }),
    );
  }

  /** The subtitles that start when a row does. */
  startingWith(row: TimedRow): KeyedSubtitle[] {
    return this.subtitles.filter((subtitle) => isAt(row, subtitle));
  }

  /** Whether the game has this time for the subtitle or, for one that is not there, lacks it too. */
  isGames(key: string | undefined, subtitle: KeyedSubtitle | undefined, field: TimeField): boolean {
    const [games, own] = [this.games, this.subtitles].map((all) =>
      all.filter((one) => sameName(one.key, key ?? '')),
    ) as [KeyedSubtitle[], KeyedSubtitle[]];
    return subtitle
      ? games.some((one) => writtenTimes(one)[field] === writtenTimes(subtitle)[field])
      : games.length <= own.length;
  }

  /** Throws unless the subtitle, or a new one under this key, can have these times. */
  check(subtitle: KeyedSubtitle | undefined, key: string | undefined, times: Partial<Times>): void {
    const { startMs, durationMs } = times;
    if (startMs !== undefined && (startMs < 0 || startMs >= 2 ** 31))
      refuseRow(`A subtitle cannot start at ${startMs} ms.`);
    if (durationMs !== undefined && (durationMs <= 0 || durationMs >= 2 ** 31))
      refuseRow(`A subtitle cannot last ${durationMs} ms.`);
    if (subtitle) {
      const earlier = this.moves.get(subtitle) ?? {};
      if (TIME_FIELDS.some((field) => (earlier[field] ?? times[field]) !== (times[field] ?? earlier[field])))
        refuseRow(`Another row gives ${subtitle.key} other times.`);
      return;
    }
    if (startMs === undefined || durationMs === undefined)
      refuseRow(
        `"${this.scene.name}" has no such subtitle yet, so the row needs both start_ms and duration_ms.`,
      );
    if (key === undefined) return;
    const field = (isClassic(this.scene.game) ? CLASSIC.text : GTA4.text).fields.key;
    field.print(key);
    if (key.length > (field.maxLength ?? Infinity))
      refuseRow(`The key ${key} is too long: a subtitle's has at most ${field.maxLength} characters.`);
  }

  move(subtitle: KeyedSubtitle, times: Partial<Times>): void {
    if (Object.keys(times).length > 0) this.moves.set(subtitle, { ...this.moves.get(subtitle), ...times });
  }

  additionFor({ startMs, key }: LineRow): Addition | undefined {
    return this.additions.get(`${startMs} ${key?.toUpperCase()}`);
  }

  add(row: LineRow, key: string): Addition {
    const addition = this.additionFor(row) ?? {
      key,
      startMs: row.startMs ?? 0,
      durationMs: row.durationMs ?? 0,
    };
    this.additions.set(`${row.startMs} ${row.key?.toUpperCase()}`, addition);
    return addition;
  }

  get placings(): SubtitlePlacing[] {
    return [
      ...Array.from(this.moves, ([from, { startMs, durationMs }]) => ({
        from,
        key: from.key,
        sceneTimeMs: startMs,
        durationMs,
      })),
      ...Array.from(this.additions.values(), ({ startMs, ...addition }) => ({
        ...addition,
        sceneTimeMs: startMs,
      })),
    ];
  }

  /** The scene's subtitles as they will play, in order. */
  get outcome(): (ShownLine & { key: string; isPlaced: boolean })[] {
    return [
      ...this.subtitles.map((own) => ({
        key: own.key,
        ...writtenTimes(own),
        ...this.moves.get(own),
        isPlaced: this.moves.has(own),
      })),
      ...Array.from(this.additions.values(), (own) => ({ ...own, isPlaced: true })),
    ]
      .sort((a, b) => a.startMs - b.startMs)
      .map((line, at, all) => ({ ...line, nextStartMs: all[at + 1]?.startMs }));
  }
}
