import type { VNode } from 'preact';
import { percent } from './units.js';

interface AxisProps {
  domain: [from: number, to: number];
  ticks: number[];
  label: (tick: number) => string;
}

// A label stands to the right of its tick, so one this near the end would be cut off.
const LAST_LABELLED_SHARE = 0.94;

export function Axis({ domain: [from, to], ticks, label }: AxisProps): VNode {
  return (
    <svg class="axis" aria-hidden="true">
      {ticks
        .filter((tick) => tick - from <= (to - from) * LAST_LABELLED_SHARE)
        .map((tick) => (
          <svg x={percent(tick - from, to - from)}>
            <line y2="100%" />
            <text x={4} y={12}>
              {label(tick)}
            </text>
          </svg>
        ))}
    </svg>
  );
}
