import { scaleLinear } from 'd3-scale';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clock as timecode } from '../../src/render/clock.js';
import type { Clock } from './clock.js';
import { startDrag } from './drag.js';
import { useWatched } from './hooks.js';
import { isPlain, useKeys } from './keys.js';

/** How the timeline's pixels and the scene's clock relate. */
export interface Scale {
  pxPerMs: number;
  /** The time under a pointer. */
  timeAt(event: { clientX: number }): number;
}

const MOST_ZOOM = 256;
const ZOOM_STEP = 1.5;
const ZOOM_KEYS: Record<string, number> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP };
const TICK_PX = 90;
const END_MARGIN_PX = 24;

export const placed = (
  { pxPerMs }: Scale,
  startMs: number,
  durationMs: number,
): { left: string; width: string } => ({
  left: `${startMs * pxPerMs}px`,
  width: `${durationMs * pxPerMs}px`,
});

function Playhead({ clock, scale }: { clock: Clock; scale: Scale }): VNode {
  useWatched(clock);
  return <div class="playhead" style={{ left: `${clock.timeMs * scale.pxPerMs}px` }} />;
}

function Ticks({ durationMs, scale }: { durationMs: number; scale: Scale }): VNode {
  const ticks = scaleLinear()
    .domain([0, durationMs])
    .ticks(Math.min(600, (durationMs * scale.pxPerMs) / TICK_PX));
  const decimals = (ticks[1] ?? 0) % 1000 === 0 ? 0 : 2;
  return (
    <div class="ticks" data-seeks aria-hidden="true">
      {ticks
        .filter((time) => time < durationMs)
        .map((time) => (
          <span style={{ left: `${time * scale.pxPerMs}px` }}>{timecode(time, decimals)}</span>
        ))}
    </div>
  );
}

interface TimelineProps {
  clock: Clock;
  /** What stands before the zoom's buttons. */
  tools?: ComponentChildren;
  /** Whether + and - zoom it from anywhere on the page. */
  ownsKeys?: boolean;
  /** The lanes. A press on one that has `data-seeks` moves the playhead. */
  children: (scale: Scale) => ComponentChildren;
}

/** A ruler and a playhead over any lanes, with a zoom. */
export function Timeline({ clock, tools, ownsKeys, children }: TimelineProps): VNode {
  const [viewport, sheet] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [width, setWidth] = useState(END_MARGIN_PX + 1);
  // Zooming keeps `atMs` at `px` from the left.
  const [view, setView] = useState({ zoom: 1, atMs: 0, px: 0 });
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
  useLayoutEffect(() => void viewport.current?.scrollTo({ left: view.atMs * pxPerMs - view.px }), [view]);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(viewport.current?.clientWidth ?? width);
    const observer = new ResizeObserver(measure);
    if (viewport.current) observer.observe(viewport.current);
    measure();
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
  useKeys((event) => {
    const factor = ZOOM_KEYS[event.key];
    return ownsKeys && factor !== undefined && isPlain(event) && (() => zoomBy(factor));
  });

  const onWheel = (event: WheelEvent): void => {
    // With nothing to scroll here, the wheel is the page's.
    if (!event.ctrlKey && view.zoom === 1) return;
    event.preventDefault();
    if (event.ctrlKey) zoomBy(ZOOM_STEP ** -Math.sign(event.deltaY), scale.timeAt(event));
    else viewport.current?.scrollBy({ left: event.deltaX + event.deltaY });
  };
  const onPointerDown = (down: PointerEvent): void => {
    if (down.button !== 0 || !(down.target as Element).closest('[data-seeks]')) return;
    const { timeMs } = clock;
    const seek = (event: PointerEvent): void => clock.seek(scale.timeAt(event));
    // A finger may yet turn out to scroll the page, and the browser then calls the drag off.
    if (down.pointerType === 'mouse') seek(down);
    startDrag(down, {
      move: (_dx, _dy, event) => seek(event),
      click: () => seek(down),
      drop() {},
      cancel: () => clock.seek(timeMs),
    });
  };
  return (
    <section class="timeline screen" aria-label="Timeline">
      <div class="timeline-tools">
        {tools}
        <div role="group" aria-label="Zoom">
          <button data-repeats aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)}>
            −
          </button>
          <button data-repeats aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
            +
          </button>
          <button onClick={() => zoomBy(0)}>Fit</button>
        </div>
      </div>
      <div class="viewport" ref={viewport} onWheel={onWheel}>
        <div
          class="sheet"
          ref={sheet}
          style={{ width: `${clock.durationMs * pxPerMs + END_MARGIN_PX}px` }}
          onPointerDown={onPointerDown}
        >
          <Ticks durationMs={clock.durationMs} scale={scale} />
          <Playhead clock={clock} scale={scale} />
          {children(scale)}
        </div>
      </div>
    </section>
  );
}
