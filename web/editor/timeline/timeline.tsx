import { scaleLinear } from 'd3-scale';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clock as clockText } from '../../../src/render/clock.js';
import { partSpans, sectionSpans } from '../../../src/scenes/timeline.js';
import { startDrag } from '../ui/drag.js';
import { useWatched } from '../ui/hooks.js';
import { useDesk } from '../workspace/desk.js';
import { isTyping, splitAtPlayhead } from '../workspace/shortcuts.js';
import { type Draft, draftAt, LineLane } from './line-lane.js';
import { placed, type Scale } from './scale.js';
import { ShotLane } from './shot-lane.js';

const MOST_ZOOM = 256;
const ZOOM_STEP = 1.5;
const TICK_PX = 90;
const END_MARGIN_PX = 24;

function Ruler({ scale }: { scale: Scale }): VNode {
  const { clock } = useDesk();
  useWatched(clock);
  const { durationMs, timeMs } = clock;
  const seek = (event: PointerEvent): void => clock.seek(scale.timeAt(event));
  return (
    <>
      <div
        class="scrub"
        role="slider"
        tabIndex={0}
        aria-label="Playhead"
        aria-valuemin={0}
        aria-valuemax={durationMs}
        aria-valuenow={timeMs}
        aria-valuetext={clockText(timeMs, 2)}
        onPointerDown={(event) => {
          seek(event);
          startDrag(event, {
            move: (_dx, _dy, moved) => seek(moved),
            drop() {},
            cancel: () => clock.seek(timeMs),
          });
        }}
      />
      <div class="playhead" style={{ left: `${timeMs * scale.pxPerMs}px` }} />
    </>
  );
}

function Ticks({ scale }: { scale: Scale }): VNode {
  const { durationMs } = useDesk().clock;
  const ticks = scaleLinear()
    .domain([0, durationMs])
    .ticks(Math.min(600, (durationMs * scale.pxPerMs) / TICK_PX));
  const decimals = (ticks[1] ?? 0) % 1000 === 0 ? 0 : 2;
  return (
    <div class="ticks" aria-hidden="true">
      {ticks
        .filter((time) => time < durationMs)
        .map((time) => (
          <span style={{ left: `${time * scale.pxPerMs}px` }}>{clockText(time, decimals)}</span>
        ))}
    </div>
  );
}

function Parts({ scale }: { scale: Scale }): VNode | null {
  const { scene } = useDesk();
  if (scene.format !== 'gta4') return null;
  const spans = partSpans(scene);
  return (
    <div class="lane parts">
      {scene.cut?.parts.flatMap((part, index) =>
        sectionSpans(part).map(({ startMs, durationMs }, section) => (
          <span style={placed(scale, (spans[index]?.startMs ?? 0) + startMs, durationMs)}>
            Part {index + 1}, section {section + 1}
          </span>
        )),
      )}
    </div>
  );
}

export function Timeline(): VNode {
  const desk = useDesk();
  const { clock, scene } = desk;
  const [viewport, sheet] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [width, setWidth] = useState(1000);
  // Zooming keeps `atMs` at `px` from the left.
  const [view, setView] = useState({ zoom: 1, atMs: 0, px: 0 });
  const [draft, setDraft] = useState<Draft>();
  const pxPerMs = (view.zoom * (width - END_MARGIN_PX)) / clock.durationMs;
  const scale: Scale = {
    pxPerMs,
    timeAt: ({ clientX }) =>
      Math.round((clientX - (sheet.current?.getBoundingClientRect().left ?? 0)) / pxPerMs),
  };

  const zoomBy = (factor: number, atMs = clock.timeMs): void => {
    const px = Math.min(Math.max(atMs * pxPerMs - (viewport.current?.scrollLeft ?? 0), 0), width);
    setView({ zoom: Math.min(Math.max(view.zoom * factor, 1), MOST_ZOOM), atMs, px });
  };
  const addLine = (): void => setDraft(draftAt(desk, clock.timeMs));
  useLayoutEffect(() => viewport.current?.scrollTo({ left: view.atMs * pxPerMs - view.px }), [view]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? width));
    if (viewport.current) observer.observe(viewport.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    let last = clock.timeMs;
    return clock.watch((timeMs) => {
      const [{ scrollLeft = 0 } = {}, px] = [viewport.current ?? undefined, timeMs * pxPerMs];
      if (timeMs !== last && (px < scrollLeft || px > scrollLeft + width))
        viewport.current?.scrollTo({ left: px - width / 10 });
      last = timeMs;
    });
  }, [clock, pxPerMs, width]);
  useEffect(() => {
    const commands: Record<string, (() => void) | undefined> = {
      '+': () => zoomBy(ZOOM_STEP),
      '=': () => zoomBy(ZOOM_STEP),
      '-': () => zoomBy(1 / ZOOM_STEP),
      KeyN: scene.cut && addLine,
    };
    const listener = (event: KeyboardEvent): void => {
      const command = commands[event.key] ?? commands[event.code];
      if (!command || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      command();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    if (event.ctrlKey) zoomBy(ZOOM_STEP ** -Math.sign(event.deltaY), scale.timeAt(event));
    else viewport.current?.scrollBy({ left: event.deltaX + event.deltaY });
  };
  return (
    <section class="editing-timeline screen" aria-label="Timeline">
      <div class="row">
        <button disabled={!scene.cut} onClick={addLine} title="N">
          Add a line
        </button>
        <button disabled={!scene.camera} onClick={() => splitAtPlayhead(desk)} title="S">
          Split the shot
        </button>
        <small>
          Drag a line, its ends or a cut. Double-click to type words, or on an empty spot to add a line.
        </small>
        <button data-repeats aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)}>
          −
        </button>
        <button data-repeats aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
          +
        </button>
        <button onClick={() => zoomBy(0)}>Fit</button>
      </div>
      <div class="viewport" ref={viewport} onWheel={onWheel}>
        <div class="sheet" ref={sheet} style={{ width: `${clock.durationMs * pxPerMs + END_MARGIN_PX}px` }}>
          <Ticks scale={scale} />
          <Ruler scale={scale} />
          <Parts scale={scale} />
          <ShotLane scale={scale} />
          <LineLane scale={scale} draft={draft} setDraft={setDraft} />
        </div>
      </div>
    </section>
  );
}
