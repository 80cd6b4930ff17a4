import { InputError } from '../../core/input-error.js';
import { count, shortened } from '../../core/wording.js';
import { printRow } from '../../formats/records/print-row.js';
import { appendToBlock, reconcileRows, updateRow } from '../../formats/records/row-patches.js';
import { removeLine } from '../../formats/text/patch.js';
import { sameName, subtitleKind, subtitleRows, type SubtitleValues } from '../records.js';
import { patchCut, type Scene } from '../scene.js';
import { cannotAddOrRemove, shiftScriptLines, updateScriptLines } from '../script-lines/edits.js';
import { hasScriptLines } from '../script-lines/lines.js';
import { subtitlesOf } from '../subtitles.js';
import { partSpans } from '../timeline.js';
import { given, type InPart, type Maybe, partScope, pick, requireCut } from './target.js';

/** A subtitle by its index, or by the key that it shows. */
export interface SubtitleRef extends InPart {
  index?: Maybe<number>;
  ofKey?: Maybe<string>;
  /** Among those with that key, from 1. */
  occurrence?: Maybe<number>;
}

interface SubtitleStart {
  /** On its part's clock. */
  startMs?: Maybe<number>;
  sceneTimeMs?: Maybe<number>;
}

/** A subtitle at a time on the scene's clock: one that moves `from` its place, or a new one. */
export interface SubtitlePlacing {
  from?: { part: number; index: number };
  key: string;
  sceneTimeMs?: number;
  durationMs?: number;
}

export interface SubtitleUpdate extends SubtitleRef, SubtitleStart {
  durationMs?: Maybe<number>;
  key?: Maybe<string>;
}

export interface SubtitlesShift {
  byMs: number;
  /** Subtitles that start in this window of the scene's clock move. Both ends are included. */
  fromMs?: Maybe<number>;
  toMs?: Maybe<number>;
}

function rowsIn(scene: Scene, { part }: InPart): ReturnType<typeof subtitleRows>[number] {
  requireCut(scene);
  return pick(subtitleRows(scene), part, 'part');
}

function setSubtitles(scene: Scene, place: InPart, wanted: SubtitleValues[]): Scene {
  requireCut(scene);
  const kind = subtitleKind(scene);
  const patches = reconcileRows(scene.cut.file, kind, rowsIn(scene, place), wanted, (lines) =>
    appendToBlock(partScope(scene, place), kind.tag, lines),
  );
  return patchCut(scene, patches);
}

function withInTimeOrder(others: SubtitleValues[], subtitle: SubtitleValues): SubtitleValues[] {
  const next = others.findIndex(({ startMs }) => startMs > subtitle.startMs);
  return others.toSpliced(next < 0 ? others.length : next, 0, subtitle);
}

function locate(
  scene: Scene,
  { part, index, ofKey, occurrence }: SubtitleRef,
): { part: Maybe<number>; index: number } {
  if ((index == null) === (ofKey == null))
    throw new InputError('INVALID_VALUE', 'Name the subtitle either by its key or by its index.', {
      field: ['ofKey'],
    });
  if (index != null) return { part, index };
  const all = subtitlesOf(scene).filter((subtitle) => (part ?? subtitle.part) === subtitle.part);
  const matches = all.filter(({ key }) => sameName(key, ofKey ?? ''));
  const times = `"${ofKey}" is shown ${count(matches.length, 'time')}`;
  if (matches.length > 1 && occurrence == null)
    throw new InputError('AMBIGUOUS', `${times}. Say which occurrence you mean, counting from 1.`, {
      field: ['occurrence'],
    });
  const found = matches[(occurrence ?? 1) - 1];
  if (found) return found;
  const keys = shortened([...new Set(all.map(({ key }) => key))], 40).join(', ') || 'none';
  throw new InputError(
    'NOT_FOUND',
    matches.length > 0 ? `${times}.` : `No subtitle has the key "${ofKey}". The scene's keys are: ${keys}.`,
    { field: ['ofKey'] },
  );
}

/** The part that plays at a time of the scene, and that time on its own clock. */
function onPartClock(scene: Scene, sceneTimeMs: number): { part: number; startMs: number } {
  const spans = partSpans(scene);
  const part = Math.max(
    0,
    spans.findLastIndex(({ startMs }) => Math.round(startMs) <= sceneTimeMs),
  );
  return { part, startMs: Math.round(sceneTimeMs - Math.round(spans[part]?.startMs ?? 0)) };
}

function refuseTwoClocks({ startMs, sceneTimeMs }: SubtitleStart): void {
  if (startMs != null && sceneTimeMs != null)
    throw new InputError(
      'INVALID_VALUE',
      "Give the start either on the part's clock or on the scene's, and not on both.",
      { field: ['sceneTimeMs'] },
    );
}

/** Moves and adds many subtitles at once. In GTA IV, each goes to the part that plays at its time. */
export function placeSubtitles(scene: Scene, placings: readonly SubtitlePlacing[]): Scene {
  if (hasScriptLines(scene)) {
    const updates = placings.map(({ from, sceneTimeMs: startMs, ...rest }) => {
      if (!from) throw cannotAddOrRemove(scene);
      return { ...rest, index: from.index, startMs };
    });
    return updateScriptLines(scene, updates);
  }
  requireCut(scene);
  const lists: (SubtitleValues | null)[][] = subtitleRows(scene).map((rows) =>
    rows.map(({ values }) => values),
  );
  const arrivals = placings.flatMap(({ from, key, sceneTimeMs, durationMs }) => {
    const list = from && lists[from.part];
    const old = from && list?.[from.index];
    const place =
      sceneTimeMs === undefined
        ? { part: from?.part ?? 0, startMs: old?.startMs ?? 0 }
        : onPartClock(scene, sceneTimeMs);
    const values = { startMs: place.startMs, durationMs: durationMs ?? old?.durationMs ?? 0, key };
    printRow(subtitleKind(scene), values);
    const stays = place.part === from?.part && place.startMs === old?.startMs;
    if (list && from) list[from.index] = stays ? values : null;
    return stays ? [] : [{ part: place.part, values }];
  });
  return lists.reduce<Scene>((edited, list, part) => {
    const arriving = arrivals.flatMap((arrival) => (arrival.part === part ? [arrival.values] : []));
    return setSubtitles(
      edited,
      { part },
      arriving.reduce(
        withInTimeOrder,
        list.flatMap((values) => values ?? []),
      ),
    );
  }, scene);
}

export function subtitleAdd(
  scene: Scene,
  input: InPart & SubtitleStart & Omit<SubtitleValues, 'startMs'>,
): Scene {
  const { part, key, durationMs, startMs, sceneTimeMs } = input;
  if (hasScriptLines(scene)) throw cannotAddOrRemove(scene);
  refuseTwoClocks(input);
  if (sceneTimeMs != null) return placeSubtitles(scene, [{ key, durationMs, sceneTimeMs }]);
  if (startMs == null)
    throw new InputError('INVALID_VALUE', 'A subtitle needs a time at which it starts.', {
      field: ['sceneTimeMs'],
    });
  const subtitle = { startMs, durationMs, key };
  const others = rowsIn(scene, { part }).map((row) => row.values);
  // Printed here first, so that a refusal names this argument and not a place in the list.
  printRow(subtitleKind(scene), subtitle);
  return setSubtitles(scene, { part }, withInTimeOrder(others, subtitle));
}

/** A subtitle whose new start passes a neighbour's moves in the list, since the game goes by file order. */
export function subtitleUpdate(scene: Scene, input: SubtitleUpdate): Scene {
  if (!hasScriptLines(scene)) requireCut(scene);
  refuseTwoClocks(input);
  const { part, index } = locate(scene, input);
  const changes = { startMs: input.startMs, durationMs: input.durationMs, key: input.key };
  if (hasScriptLines(scene)) {
    pick([scene], part, 'part');
    return updateScriptLines(scene, [
      { index, ...given({ ...changes, startMs: input.sceneTimeMs ?? input.startMs }) },
    ]);
  }
  requireCut(scene);
  const rows = rowsIn(scene, { part });
  const row = pick(rows, index, 'subtitle', 'index');
  const subtitle = { ...row.values, ...given(changes) };
  if (input.sceneTimeMs != null)
    return placeSubtitles(scene, [
      { ...subtitle, from: { part: part ?? 0, index }, sceneTimeMs: input.sceneTimeMs },
    ]);
  const inPlace = updateRow(scene.cut.file, subtitleKind(scene), row, subtitle);

  const { startMs } = subtitle;
  const inOrder =
    startMs >= (rows[index - 1]?.values.startMs ?? -Infinity) &&
    startMs <= (rows[index + 1]?.values.startMs ?? Infinity);
  if (inOrder || startMs === row.values.startMs) return patchCut(scene, inPlace);
  const others = rows.toSpliced(index, 1).map(({ values }) => values);
  return setSubtitles(scene, { part }, withInTimeOrder(others, subtitle));
}

export function subtitleRemove(scene: Scene, ref: SubtitleRef): Scene {
  if (hasScriptLines(scene)) throw cannotAddOrRemove(scene);
  requireCut(scene);
  const { part, index } = locate(scene, ref);
  return patchCut(scene, [removeLine(pick(rowsIn(scene, { part }), index, 'subtitle', 'index').at)]);
}

const byStart = (a: SubtitleValues, b: SubtitleValues): number => a.startMs - b.startMs;

export function subtitlesShift(scene: Scene, { byMs, fromMs, toMs }: SubtitlesShift): Scene {
  const [from, to] = [fromMs ?? -Infinity, toMs ?? Infinity];
  if (from > to)
    throw new InputError('INVALID_VALUE', 'The stretch of time ends before it starts.', { field: ['toMs'] });
  if (hasScriptLines(scene))
    return shiftScriptLines(scene, byMs, (startMs) => startMs >= from && startMs <= to);
  requireCut(scene);
  const spans = partSpans(scene);

  return subtitleRows(scene).reduce<Scene>((edited, rows, part) => {
    const moves = ({ startMs }: SubtitleValues): boolean => {
      const sceneTimeMs = (spans[part]?.startMs ?? 0) + startMs;
      return sceneTimeMs >= from && sceneTimeMs <= to;
    };
    const before = rows.map((row) => row.values);
    const after = before.map((values) =>
      moves(values) ? { ...values, startMs: values.startMs + byMs } : values,
    );
    const wasInOrder = before.toSorted(byStart).every((values, index) => values === before[index]);
    return setSubtitles(edited, { part }, wasInOrder ? after.sort(byStart) : after);
  }, scene);
}

export function sortSubtitles(scene: Scene): Scene {
  return setSubtitles(
    scene,
    {},
    rowsIn(scene, {})
      .map((row) => row.values)
      .sort(byStart),
  );
}
