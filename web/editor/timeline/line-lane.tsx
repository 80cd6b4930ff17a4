import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { inSpokenOrder } from '../../../src/render/spoken-line.js';
import { nearestStartOf } from '../../../src/scenes/script-lines/faults.js';
import { startDrag } from '../../player/drag.js';
import { placed, type Scale } from '../../player/timeline.js';
import { type Line, removals, retimed, useEditor, whyNoLines } from '../workspace/editor.js';
import { draftAt } from './draft.js';
import { edgesOf, snapped, stepOf } from './snap.js';
import { WordsInPlace } from './words-in-place.js';

const SHORTEST_MS = 33;
const ROW_PX = 38;
const MOST_ROWS = 2;

function Bar({ line, row, scale }: { line: Line; row: number; scale: Scale }): VNode {
  const { session, lines, shots, selection, select, clock, stored, language, scene, track } = useEditor();
  const isSelected = selection.lines.includes(line.id);
  const group = isSelected ? lines.filter(({ id }) => selection.lines.includes(id)) : [line];
  const only = (own: readonly Line[]): void => select({ tab: 'Line', lines: own.map(({ id }) => id) });
  const toggle = (): void =>
    only(lines.filter(({ id }) => selection.lines.includes(id) !== (id === line.id)));
  const type = (): void =>
    void (stored.collection.languages.length > 0 && select({ draft: { ...line, language } }));

  /** No line may start before the scene, or end before it starts. */
  const edits = (edge: string | undefined, wantedMs: number): SceneEdit[] => {
    const slack = Math.max(0, Math.min(...group.map(({ durationMs }) => durationMs)) - SHORTEST_MS);
    // A script keeps its lines in order.
    const allowedMs =
      group.length > 1 ? wantedMs : nearestStartOf(scene, line.index, line.startMs + wantedMs) - line.startMs;
    const byMs =
      edge === 'end'
        ? Math.max(wantedMs, -slack)
        : Math.max(allowedMs, -Math.min(...group.map((own) => edgesOf(own)[0])));
    return edge === 'start'
      ? retimed(group, Math.min(byMs, slack), 0)
      : retimed(group, edge === 'end' ? 0 : byMs, byMs);
  };

  const onPointerDown = (down: PointerEvent): void => {
    down.stopPropagation();
    if (down.ctrlKey || down.metaKey || down.shiftKey) return toggle();
    const { edge } = (down.target as HTMLElement).dataset;
    const [startMs, endMs] = edgesOf(line);
    const moving = edge === 'start' ? [startMs] : edge === 'end' ? [endMs] : [startMs, endMs];
    const targets = [
      clock.timeMs,
      ...track.onsetsMs,
      ...shots.flatMap((shot) => [shot.startMs, shot.endMs]),
      ...lines.filter((other) => !group.includes(other)).flatMap(edgesOf),
    ];
    only(group);
    startDrag(down, {
      move: (dx, _, event) =>
        void session.show(edits(edge, snapped(scale, dx / scale.pxPerMs, moving, targets, event))),
      drop: () => session.drop(),
      cancel: () => void session.show(undefined),
      click() {
        only([line]);
        clock.seek(startMs);
      },
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const nudge = edits(event.altKey ? 'end' : undefined, stepOf(event));
    if (event.key === 'Enter') (event.ctrlKey || event.metaKey ? toggle : type)();
    else if (event.key === 'Delete' && scene.cut) session.attempt({ edits: removals(group) });
    else if (!stepOf(event)) return;
    else if (nudge.length > 0) session.attempt({ edits: nudge });
    event.preventDefault();
  };
  return (
    <div
      class="line"
      role="button"
      tabIndex={0}
      data-key={line.key.toUpperCase()}
      aria-pressed={isSelected}
      title={`${line.key}: ${line.text ?? 'no words'}`}
      style={{ ...placed(scale, line.sceneTimeMs, line.durationMs), top: `${row * ROW_PX}px` }}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
      onKeyUp={({ key }) => key === 'Tab' && selection.lines.length < 2 && only([line])}
      onDblClick={(event) => {
        event.stopPropagation();
        type();
      }}
    >
      <span data-edge="start" />
      <span class={line.text === null ? 'words name' : 'words'}>{line.text ?? line.key}</span>
      <span data-edge="end" />
    </div>
  );
}

export function LineLane({ scale }: { scale: Scale }): VNode {
  const editor = useEditor();
  const { lines, scene, select, clock, session } = editor;
  const { draft } = editor.selection;
  const [band, setBand] = useState<[number, number]>();
  const focused = useRef<Element | null>(null);
  // Moving an element among its siblings drops its focus, and a nudge can pass a neighbour.
  focused.current = document.activeElement?.closest('.line') ?? null;
  useEffect(
    () => void (document.activeElement === document.body && (focused.current as HTMLElement | null)?.focus()),
    [session.scene],
  );

  const ends: number[] = [];
  const rows = new Map(
    inSpokenOrder(lines).map((line) => {
      const free = ends.findIndex((end) => end <= edgesOf(line)[0]);
      const row = free >= 0 ? free : ends.length % MOST_ROWS;
      ends[row] = edgesOf(line)[1];
      return [line, row];
    }),
  );
  const onPointerDown = (down: PointerEvent): void => {
    if (down.target !== down.currentTarget) return;
    const fromMs = scale.timeAt(down);
    const end = (): void => setBand(undefined);
    startDrag(down, {
      move(_dx, _dy, event) {
        const [from, to] = [Math.min(fromMs, scale.timeAt(event)), Math.max(fromMs, scale.timeAt(event))];
        setBand([from, to]);
        select({
          tab: 'Line',
          lines: lines.filter((line) => edgesOf(line)[1] > from && edgesOf(line)[0] < to).map(({ id }) => id),
        });
      },
      drop: end,
      cancel: end,
      click() {
        select({ lines: [] });
        clock.seek(fromMs);
      },
    });
  };
  return (
    <div
      class="lane lines"
      role="group"
      aria-label="Subtitles"
      onPointerDown={onPointerDown}
      onDblClick={(event) =>
        scene.cut &&
        event.target === event.currentTarget &&
        select({ draft: draftAt(editor, scale.timeAt(event)) })
      }
    >
      {!scene.cut && lines.length === 0 && <small>{whyNoLines(scene)}</small>}
      {lines.map((line) => (
        <Bar key={line.id} line={line} row={rows.get(line) ?? 0} scale={scale} />
      ))}
      {band && <div class="band" style={placed(scale, band[0], band[1] - band[0])} />}
      {draft && <WordsInPlace key={draft} scale={scale} draft={draft} />}
    </div>
  );
}
