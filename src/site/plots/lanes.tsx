import { scaleLinear, scaleUtc } from 'd3-scale';
import { line } from 'd3-shape';
import type { ComponentChildren, VNode } from 'preact';
import { clock } from '../../render/clock.js';
import { decimal } from '../words.js';
import { Axis } from './axis.js';
import { extent, percent } from './units.js';

export interface Span {
  startMs: number;
  endMs: number;
  label: string;
}

const ROW_HEIGHT = 22;
const MOST_ROWS = 4;
const LEAST_LABELLED_SHARE = { desktop: 0.019, phone: 0.07 };
const CURVE = { width: 1000, height: 40, margin: 4, leastRange: 10 };

export function Lane({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="lane">
      <span>
        {title} {note && <small>{note}</small>}
      </span>
      {children}
    </div>
  );
}

export function TimeAxis({ durationMs }: { durationMs: number }): VNode {
  const ticks = scaleUtc([0, durationMs], [0, 1]).ticks(6).map(Number);
  const decimals = ticks.some((tick) => tick % 1000 !== 0) ? 1 : 0;
  return <Axis domain={[0, durationMs]} ticks={ticks} label={(tick) => clock(tick, decimals)} />;
}

/** Spans that overlap go on rows of their own, while there are rows to be had. */
function stack(spans: readonly Span[]): { span: Span; row: number }[] {
  const rowEnds: number[] = [];
  return spans
    .toSorted((a, b) => a.startMs - b.startMs)
    .map((span) => {
      const free = rowEnds.findIndex((end) => end <= span.startMs);
      const row = free >= 0 ? free : Math.min(rowEnds.length, MOST_ROWS - 1);
      rowEnds[row] = Math.max(rowEnds[row] ?? 0, span.endMs);
      return { span, row };
    });
}

interface SpanLaneProps {
  title: string;
  spans: Span[];
  durationMs: number;
  /** Writes each label on its span, besides showing it on hover. */
  labelled?: boolean;
  stacked?: boolean;
}

export function SpanLane({ title, spans, durationMs, labelled, stacked }: SpanLaneProps): VNode | null {
  if (spans.length === 0) return null;
  const placed = stacked ? stack(spans) : spans.map((span) => ({ span, row: 0 }));
  const [, lastRow] = extent(placed.map(({ row }) => row));
  return (
    <Lane title={title}>
      <svg
        class={`spans ${title.toLowerCase()}`}
        height={(lastRow + 1) * ROW_HEIGHT}
        role="img"
        aria-label={`${title}: ${spans.length}`}
      >
        {placed.map(({ span: { startMs, endMs, label }, row }) => (
          <svg
            x={percent(startMs, durationMs)}
            y={row * ROW_HEIGHT}
            width={percent(Math.max(endMs - startMs, durationMs / 160), durationMs)}
            height={ROW_HEIGHT}
            data-from={startMs}
            data-to={endMs}
          >
            <title>{`${clock(startMs, 1)} ${label}`}</title>
            <rect width="100%" height="100%" rx={3} />
            {labelled && <SpanLabel label={label} share={(endMs - startMs) / durationMs} />}
          </svg>
        ))}
      </svg>
    </Lane>
  );
}

/** Half of "12" would read as "1", so a span too short for its label has none. */
function SpanLabel({ label, share }: { label: string; share: number }): VNode | null {
  if (share < LEAST_LABELLED_SHARE.desktop) return null;
  return (
    <text x={5} y={15} class={share < LEAST_LABELLED_SHARE.phone ? 'desktop-only' : undefined}>
      {label}
    </text>
  );
}

interface CurveLaneProps {
  title: string;
  /** One run a shot, since the curve jumps at a cut. */
  runs: [timeMs: number, degrees: number][][];
  durationMs: number;
}

export function CurveLane({ title, runs, durationMs }: CurveLaneProps): VNode {
  const [least, greatest] = extent(runs.flat().map(([, degrees]) => degrees));
  // A nearly level curve must not be blown up into a wild one.
  const slack = Math.max(0, CURVE.leastRange - (greatest - least)) / 2;
  const x = scaleLinear([0, durationMs], [0, CURVE.width]);
  const y = scaleLinear([least - slack, greatest + slack], [CURVE.height - CURVE.margin, CURVE.margin]);
  const path = line(
    ([timeMs]) => x(timeMs),
    ([, degrees]) => y(degrees),
  ).digits(1);
  const range = `${[...new Set([decimal(least, 0), decimal(greatest, 0)])].join(' to ')}°`;
  return (
    <Lane title={title} note={range}>
      <svg
        class="curve"
        height={CURVE.height}
        viewBox={`0 0 ${CURVE.width} ${CURVE.height}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title} over time: ${range}`}
      >
        <path d={runs.map(path).join('')} />
      </svg>
    </Lane>
  );
}
