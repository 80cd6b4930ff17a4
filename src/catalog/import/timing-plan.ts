import { isClassic } from '../../core/game.js';
import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { isNameless } from '../../formats/gxt/look-up.js';
import type { LineRow } from '../../formats/sheet/row.js';
import type { SubtitlePlacing } from '../../scenes/edits/subtitles.js';
import { given } from '../../scenes/edits/target.js';
import { sameName } from '../../scenes/records.js';
import { writtenTimes, type KeyedSubtitle } from '../contents/look-ups/scene-contents.js';
import type { SceneRow } from '../contents/look-ups/scenes.js';

/** A row's place among a scene's subtitles: one that it has, a new one, or none. */
export interface Placement {
  key: string;
  /** The row whose words a new key takes, where the row's own key has no name. */
  wordsFrom?: string;
}

/** What rows do to the subtitles of one scene. */
export class TimingPlan {
  readonly moves = new Map<KeyedSubtitle, SubtitlePlacing>();
  readonly additions: (SubtitlePlacing & Placement & { typedKey?: string })[] = [];

  constructor(
    readonly scene: SceneRow,
    readonly subtitles: KeyedSubtitle[],
    private readonly freeKey: () => string,
  ) {}

  /** Takes the rows of one file. A row that cannot be placed gives an error. */
  place(rows: readonly LineRow[]): Map<LineRow, Placement | InputError> {
    const placed = new Map<LineRow, Placement | InputError>();
    const named = new Set(rows.map(({ key }) => key?.toUpperCase()));
    for (const [key, own] of groupBy(rows, (row) =>
      row.key && !isNameless(row.key) ? row.key.toUpperCase() : undefined,
    )) {
      // A row with no key that was imported before is known by its start.
      const candidates = this.subtitles.filter((subtitle) =>
        key ? sameName(subtitle.key, key) : !named.has(subtitle.key.toUpperCase()),
      );
      const timed = own.filter(
        ({ startMs, durationMs }) => startMs !== undefined || durationMs !== undefined,
      );
      const free = new Set(candidates);
      const take = (subtitle: KeyedSubtitle | undefined): KeyedSubtitle | undefined =>
        subtitle && free.delete(subtitle) ? subtitle : undefined;
      const exact = new Map(
        timed.map((row) => [
          row,
          take([...free].find((subtitle) => writtenTimes(subtitle).startMs === row.startMs)),
        ]),
      );
      const isUnclear =
        key !== undefined &&
        free.size > 1 &&
        free.size > [...exact.values()].filter((found) => !found).length;
      for (const row of own) {
        try {
          if (!exact.has(row))
            placed.set(row, {
              key:
                row.key ??
                this.refuse('A row with no key needs start_ms and duration_ms, to become a subtitle.'),
            });
          else if (!exact.get(row) && isUnclear)
            this.refuse(
              `"${this.scene.name}" shows ${key} ${candidates.length} times. Keep all its rows, so that it is clear which one moves.`,
            );
          else {
            const subtitle = exact.get(row) ?? (key ? take([...free][0]) : undefined);
            placed.set(row, subtitle ? this.move(subtitle, row) : this.add(row));
          }
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          placed.set(row, error);
        }
      }
    }
    return placed;
  }

  private refuse(message: string): never {
    throw new InputError('BAD_ROW', message);
  }

  private checked(
    sceneTimeMs: number | undefined,
    durationMs: number | undefined,
  ): Omit<SubtitlePlacing, 'key'> {
    if (sceneTimeMs !== undefined && (sceneTimeMs < 0 || sceneTimeMs >= 2 ** 31))
      this.refuse(`A subtitle cannot start at ${sceneTimeMs} ms.`);
    if (durationMs !== undefined && (durationMs <= 0 || durationMs >= 2 ** 31))
      this.refuse(`A subtitle cannot last ${durationMs} ms.`);
    return given({ sceneTimeMs, durationMs });
  }

  private move(subtitle: KeyedSubtitle, row: LineRow): Placement {
    const written = writtenTimes(subtitle);
    const changed = (field: keyof typeof written): number | undefined =>
      row[field] === written[field] ? undefined : row[field];
    const times = this.checked(changed('startMs'), changed('durationMs'));
    const earlier = this.moves.get(subtitle);
    for (const field of ['sceneTimeMs', 'durationMs'] as const) {
      if ((earlier?.[field] ?? times[field]) !== (times[field] ?? earlier?.[field]))
        this.refuse(`Another file gives ${subtitle.key} other times.`);
    }
    if (Object.keys(times).length > 0)
      this.moves.set(subtitle, { ...earlier, ...times, from: subtitle, key: subtitle.key });
    return { key: subtitle.key };
  }

  private add({ key: typedKey, startMs, durationMs }: LineRow): Placement {
    if (startMs === undefined || durationMs === undefined)
      this.refuse(
        `"${this.scene.name}" has no such subtitle yet, so the row needs both start_ms and duration_ms.`,
      );
    // The files of two languages bring the same new cue.
    const twin = this.additions.find((other) => other.sceneTimeMs === startMs && other.typedKey === typedKey);
    if (twin) return twin;
    const times = this.checked(startMs, durationMs);
    const hasName = typedKey !== undefined && !isNameless(typedKey);
    const { fields } = isClassic(this.scene.game) ? CLASSIC.text : GTA4.text;
    if (hasName) fields.key.print(typedKey);
    if (hasName && typedKey.length > (fields.key.maxLength ?? Infinity))
      this.refuse(
        `The key ${typedKey} is too long: a subtitle's has at most ${fields.key.maxLength} characters.`,
      );
    const addition = {
      ...times,
      typedKey,
      key: hasName ? typedKey : this.freeKey(),
      wordsFrom: hasName ? undefined : typedKey,
    };
    this.additions.push(addition);
    return addition;
  }
}
