import { groupBy } from '../../core/group-by.js';
import { InputError, InputErrors, placeOf } from '../../core/input-error.js';
import { count } from '../../core/wording.js';
import { codesIn, sameCodes } from '../../formats/gxt/differences.js';
import { MAIN_TABLE } from '../../formats/gxt/document.js';
import { encodeLeniently } from '../../formats/gxt/encode.js';
import type { LineRow } from '../../formats/sheet/row.js';
import { lostItsLetters, sameWords, textOfWords, wordsOfCodes } from '../../formats/sheet/words.js';
import type { Collection } from '../../generated/prisma/client.js';
import { placeSubtitles } from '../../scenes/edits/subtitles.js';
import { tablesFor } from '../../scenes/subtitle-text.js';
import { sceneNamesFor } from '../contents/ids.js';
import { namesNear } from '../contents/look-ups/near-names.js';
import { keyedSubtitlesOf, type KeyedSubtitle } from '../contents/look-ups/scene-contents.js';
import { scenesWithInherited, type SceneRow } from '../contents/look-ups/scenes.js';
import { scriptsOf, type Scripts } from '../contents/scripts.js';
import { keyMakerFor } from '../contents/text/free-keys.js';
import { textsOf, type GameText } from '../contents/text/game-text.js';
import { placeOfLine } from '../contents/text/stored-lines.js';
import { changeReportOf, commit, type ChangeReport, type NewRevision } from '../history/commit.js';
import { openForChange, revisionsFor } from '../history/open-scene.js';
import { TextDraft } from '../history/text-draft.js';
import { warningsAbout } from '../history/text-warnings.js';
import type { Tx } from '../history/transact.js';
import { TimingPlan, type Placement } from './timing-plan.js';

export interface LinesOutcome extends ChangeReport {
  /** The key of each row, in order, made up where it had none. */
  keys: string[];
}

/** Turns rows into changes of words and times, and gathers every fault on the way. */
class RowApplier {
  readonly errors: InputError[] = [];
  readonly plans = new Map<string, TimingPlan>();
  readonly keys = new Map<LineRow, string>();
  private readonly written = new Map<string, { codes: number[]; row: LineRow }>();
  private readonly tables = new Map<string, Map<string, string | null>>();

  constructor(
    private readonly mod: Collection,
    private readonly scripts: Scripts,
    private readonly scenes: Map<string, SceneRow>,
    private readonly subtitles: Map<number, KeyedSubtitle[]>,
    readonly drafts: Map<string, TextDraft>,
    private readonly keyMakerFor: (scene: SceneRow) => () => string,
    private readonly scenesWithKey: (key: string) => SceneRow[],
  ) {}

  apply(rows: readonly LineRow[]): void {
    const located = rows.flatMap((row) => this.attempt(row, () => [{ row, plan: this.planFor(row) }]) ?? []);
    for (const [plan, own] of groupBy(located, (item) => item.plan)) {
      const placements = plan?.place(own.map(({ row }) => row));
      for (const { row } of own) {
        this.attempt(row, () => {
          const placement = placements?.get(row) ?? { key: row.key ?? '' };
          if (placement instanceof InputError) throw placement;
          this.keys.set(row, placement.key);
          for (const language of placement.wordsFrom ? this.drafts.keys() : row.words.keys())
            this.attempt(row, () => this.setWords(row, plan, placement, language));
        });
      }
    }
  }

  private attempt<T>({ place }: LineRow, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const faults = error instanceof InputErrors ? error.errors : [error];
      this.errors.push(...faults.map(({ code, message }) => new InputError(code, message, place)));
    }
  }

  private planFor({ scene: typed, key, startMs, durationMs }: LineRow): TimingPlan | undefined {
    const users = typed === undefined && key ? this.scenesWithKey(key) : [];
    if (typed === undefined && !key)
      throw new InputError('BAD_ROW', 'The row has neither a key nor a scene.');
    if (typed === undefined && users.length !== 1 && (startMs ?? durationMs) !== undefined)
      throw new InputError(
        'BAD_ROW',
        `${count(users.length, 'scene')} show ${key}, so a row with times must name its scene.`,
      );
    const name = typed?.replace(/^.*[/\\]|\.cut$/g, '');
    const scene =
      name === undefined
        ? users[0]
        : sceneNamesFor(name)
            .map((real) => this.scenes.get(real))
            .find(Boolean);
    if (name !== undefined && !scene?.revision) {
      const near = namesNear(name, [...this.scenes.keys()]).filter((other) => other !== name);
      throw new InputError(
        'NOT_FOUND',
        `"${this.mod.name}" and its game have no scene "${name}" with files.${near.length > 0 ? ` Near names: ${near.join(', ')}.` : ''}`,
      );
    }
    if (!scene) return undefined;
    const plan =
      this.plans.get(scene.name) ??
      new TimingPlan(scene, this.subtitles.get(scene.assetId) ?? [], this.keyMakerFor(scene));
    this.plans.set(scene.name, plan);
    return plan;
  }

  private tableFor(text: GameText, plan: TimingPlan | undefined, key: string): string {
    const subtitles = plan?.subtitles ?? [];
    const id = `${text.language} ${plan?.scene.name}`;
    const known =
      this.tables.get(id) ??
      new Map(tablesFor(text, subtitles).map((table, at) => [subtitles[at]?.key.toUpperCase() ?? '', table]));
    this.tables.set(id, known);
    const startMs = plan?.additions.find((addition) => addition.key === key)?.sceneTimeMs ?? Infinity;
    const named = (subtitles.findLast(({ sceneTimeMs }) => sceneTimeMs <= startMs) ?? subtitles[0])?.table;
    return (
      known.get(key.toUpperCase()) ??
      tablesFor(text, [
        ...subtitles,
        { key, table: named, scriptTables: plan && this.scripts.get(plan.scene.name)?.tables },
      ]).at(-1) ??
      MAIN_TABLE
    );
  }

  private setWords(
    row: LineRow,
    plan: TimingPlan | undefined,
    { key, wordsFrom }: Placement,
    language: string,
  ): void {
    const draft = this.drafts.get(language);
    if (!draft)
      throw new InputError(
        'FILE_MISSING',
        `"${this.mod.name}" has no ${language}.gxt to change. Its languages: ${[...this.drafts.keys()].join(', ') || 'none'}.`,
      );
    const { gxt } = draft.text;
    const table = row.table ?? this.tableFor(draft.text, plan, wordsFrom ?? key);
    const current = codesIn(gxt, { table, key: wordsFrom ?? key });
    const [words, shown] = [row.words.get(language), current && wordsOfCodes(gxt, language, current)];
    if (words === undefined || (shown !== null && sameWords(words, shown)))
      return void (wordsFrom && current && draft.set(key, table, current));
    if (shown && lostItsLetters(words, shown))
      throw new InputError(
        'BAD_ROW',
        `The ${language} words have question marks where they had letters. Save the sheet as "CSV UTF-8".`,
      );
    const { codes, faults } = encodeLeniently(draft.font, textOfWords(gxt, words, current));
    if (faults.length > 0)
      throw new InputErrors(
        faults.map(({ code, message }) => new InputError(code, `${key} (${language}): ${message}`)),
      );
    const place = `${language} ${placeOfLine(gxt, { table, key })}`;
    const rival = this.written.get(place);
    if (rival && !sameCodes(rival.codes, codes))
      throw new InputError(
        'BAD_ROW',
        `${key} has other ${language} words in ${placeOf(rival.row.place).slice(0, -2) || 'another row'}.`,
      );
    this.written.set(place, { codes, row });
    draft.set(key, table, codes);
  }
}

const MOST_ERRORS = 1000;

/** Applies the rows of each file to a mod as one commit, or throws every fault, `earlier` ones included. */
export function applyLineRows(
  tx: Tx,
  mod: Collection,
  files: readonly LineRow[][],
  earlier: readonly InputError[] = [],
): LinesOutcome {
  const rows = files.flat();
  const named = new Set(rows.map(({ scene }) => scene));
  const scenes = scenesWithInherited(tx, mod);
  const isPlain =
    !named.has(undefined) && [...named].every((name) => scenes.some((scene) => scene.name === name));
  const subtitles = keyedSubtitlesOf(
    tx,
    scenes.filter(({ name }) => !isPlain || named.has(name)).map(({ assetId }) => assetId),
    mod,
  );
  const users = new Map(groupBy([...subtitles.values()].flat(), ({ key }) => key.toUpperCase()));
  const drafts = new Map<string, TextDraft>();
  for (const { language } of textsOf(tx, mod)) drafts.set(language, TextDraft.open(tx, mod, language));
  const typedKeys = new Set(rows.map(({ key }) => key?.toUpperCase()));
  const applier = new RowApplier(
    mod,
    scriptsOf(tx, mod),
    new Map(scenes.map((scene) => [scene.name, scene])),
    subtitles,
    drafts,
    ({ name }) => keyMakerFor(tx, mod, name, typedKeys),
    (key) =>
      scenes.filter(({ assetId }) =>
        users.get(key.toUpperCase())?.some(({ sceneId }) => sceneId === assetId),
      ),
  );
  for (const own of files) applier.apply(own);

  const byPlace = (a: InputError, b: InputError): number =>
    (a.place.file ?? '').localeCompare(b.place.file ?? '') || (a.place.line ?? 0) - (b.place.line ?? 0);
  const errors = [...earlier, ...applier.errors].sort(byPlace);
  // A font that is not known would be said of every row.
  const distinct = errors.filter(
    ({ code, message }, at) =>
      !['UNKNOWN_FONT', 'GXT_READ_ONLY', 'FILE_MISSING'].includes(code) ||
      errors.findIndex((other) => other.message === message) === at,
  );
  if (distinct.length > 0) throw new InputErrors(distinct.slice(0, MOST_ERRORS));

  function* revisions(): Iterable<NewRevision> {
    for (const draft of drafts.values()) yield* draft.revisions({ kind: 'EDIT' });
    for (const { scene, moves, additions } of applier.plans.values()) {
      if (moves.size + additions.length === 0) continue;
      const open = openForChange(tx, scene.id);
      yield* revisionsFor(tx, open, placeSubtitles(open.scene, [...moves.values(), ...additions]));
    }
  }
  const outcomes = commit(tx, revisions());
  const report = changeReportOf(
    outcomes,
    [...drafts.values()].flatMap((draft) => warningsAbout(tx, mod, draft)),
  );
  return { ...report, keys: rows.map((row) => applier.keys.get(row) ?? '') };
}
