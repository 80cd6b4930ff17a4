import { InputError } from '../../core/input-error.js';
import { printRow } from '../../formats/records/print-row.js';
import { appendToBlock, reconcileRows, updateRow } from '../../formats/records/row-patches.js';
import { removeLine } from '../../formats/text/patch.js';
import { subtitleKind, subtitleRows, type SubtitleValues } from '../records.js';
import { patchCut, type Scene } from '../scene.js';
import { partSpans } from '../timeline.js';
import { given, partScope, pick, requireCut, type InPart, type Maybe, type RecordRef } from './target.js';

export interface SubtitleUpdate extends RecordRef {
  startMs?: Maybe<number>;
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

export function subtitleAdd(scene: Scene, { part, ...subtitle }: InPart & SubtitleValues): Scene {
  const others = rowsIn(scene, { part }).map((row) => row.values);
  // Printed here first, so that a refusal names this argument and not a place in the list.
  printRow(subtitleKind(scene), subtitle);
  return setSubtitles(scene, { part }, withInTimeOrder(others, subtitle));
}

/** A subtitle whose new start passes a neighbour's moves in the list, since the game goes by file order. */
export function subtitleUpdate(scene: Scene, { part, index, ...changes }: SubtitleUpdate): Scene {
  requireCut(scene);
  const rows = rowsIn(scene, { part });
  const row = pick(rows, index, 'subtitle', 'index');
  const subtitle = { ...row.values, ...given(changes) };
  const inPlace = updateRow(scene.cut.file, subtitleKind(scene), row, subtitle);

  const { startMs } = subtitle;
  const inOrder =
    startMs >= (rows[index - 1]?.values.startMs ?? -Infinity) &&
    startMs <= (rows[index + 1]?.values.startMs ?? Infinity);
  if (inOrder || startMs === row.values.startMs) return patchCut(scene, inPlace);
  const others = rows.toSpliced(index, 1).map(({ values }) => values);
  return setSubtitles(scene, { part }, withInTimeOrder(others, subtitle));
}

export function subtitleRemove(scene: Scene, { part, index }: RecordRef): Scene {
  return patchCut(scene, [removeLine(pick(rowsIn(scene, { part }), index, 'subtitle', 'index').at)]);
}

const byStart = (a: SubtitleValues, b: SubtitleValues): number => a.startMs - b.startMs;

export function subtitlesShift(scene: Scene, { byMs, fromMs, toMs }: SubtitlesShift): Scene {
  requireCut(scene);
  const [from, to] = [fromMs ?? -Infinity, toMs ?? Infinity];
  if (from > to)
    throw new InputError('INVALID_VALUE', 'The window ends before it starts.', { field: ['toMs'] });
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
