import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import type { ComponentChildren, VNode } from 'preact';
import { clock as timecode } from '../../../src/render/clock.js';
import { asShown, captionOf, type SpokenLine } from '../../../src/render/spoken-line.js';
import type { SampledShot } from '../../../src/site/plots/camera-track.js';
import { extent } from '../../../src/site/plots/units.js';
import type { LabelledSpan, PlayerData } from '../../../src/site/scene/player-data.js';
import { placed, type Scale } from '../../player/timeline.js';

const ROW_PX = 22;
const MOST_ROWS = 4;
// Half of "12" would read as "1", so a span too short for its label has none.
const LEAST_LABELLED_PX = 22;
const CURVE = { height: 32, margin: 4, leastRange: 10 };

function Lane(props: { title: string; note?: string; height: number; children: ComponentChildren }): VNode {
  const { title, note, height, children } = props;
  return (
    <div class="titled" role="img" aria-label={`${title}: ${note}`}>
      <span>
        {title} <small>{note}</small>
      </span>
      <div class={`lane ${title.toLowerCase()}`} data-seeks style={{ height: `${height}px` }}>
        {children}
      </div>
    </div>
  );
}

/** Spans that overlap go on rows of their own, while there are rows to be had. */
function Spans({
  title,
  spans,
  scale,
}: {
  title: string;
  spans: LabelledSpan[];
  scale: Scale;
}): VNode | null {
  const rowEnds: number[] = [];
  const bars = spans
    .toSorted((a, b) => a.startMs - b.startMs)
    .map(({ startMs, durationMs, label }) => {
      const free = rowEnds.findIndex((end) => Math.floor(end) <= Math.ceil(startMs));
      const row = free >= 0 ? free : Math.min(rowEnds.length, MOST_ROWS - 1);
      rowEnds[row] = Math.max(rowEnds[row] ?? 0, startMs + durationMs);
      return (
        <span
          title={`${timecode(startMs, 1)} ${label}`}
          style={{ ...placed(scale, startMs, durationMs), top: `${row * ROW_PX}px` }}
        >
          {durationMs * scale.pxPerMs >= LEAST_LABELLED_PX && label}
        </span>
      );
    });
  return bars.length === 0 ? null : (
    <Lane title={title} note={String(bars.length)} height={rowEnds.length * ROW_PX}>
      {bars}
    </Lane>
  );
}

function Curve(props: {
  title: string;
  angle: 'fov' | 'roll';
  shots: SampledShot[];
  scale: Scale;
}): VNode | null {
  const { title, angle, shots, scale } = props;
  // One run a shot, since the curve jumps at a cut.
  const runs = shots.map(({ poses }) => poses.map((pose): [number, number] => [pose.timeMs, pose[angle]]));
  const [least, greatest] = extent(runs.flat().map(([, degrees]) => degrees));
  // A nearly level curve must not be blown up into a wild one.
  const slack = Math.max(0, CURVE.leastRange - (greatest - least)) / 2;
  const y = scaleLinear([least - slack, greatest + slack], [CURVE.height - CURVE.margin, CURVE.margin]);
  const path = line(
    ([timeMs]) => timeMs * scale.pxPerMs,
    ([, degrees]) => y(degrees),
  ).digits(1);
  const range = `${[...new Set([least, greatest].map(Math.round))].join(' to ')}°`;
  return shots.length === 0 ? null : (
    <Lane title={title} note={range} height={CURVE.height}>
      <svg>
        <path d={runs.map(path).join('')} />
      </svg>
    </Lane>
  );
}

/** What the site shows on the timeline. */
export function Lanes({
  data,
  lines,
  scale,
}: {
  data: PlayerData;
  lines: SpokenLine[];
  scale: Scale;
}): VNode {
  const { parts, sections, shots, effects } = data;
  const spans = {
    Parts: parts,
    Sections: sections,
    Shots: shots.map(({ startMs, endMs, number }) => ({
      startMs,
      durationMs: endMs - startMs,
      label: `${number}`,
    })),
    Subtitles: asShown(lines).map((own) => ({ ...own, startMs: own.sceneTimeMs, label: captionOf(own) })),
    Effects: effects,
  };
  return (
    <>
      {Object.entries(spans).map(([title, own]) => (
        <Spans title={title} spans={own} scale={scale} />
      ))}
      <Curve title="FOV" angle="fov" shots={shots} scale={scale} />
      <Curve title="Roll" angle="roll" shots={shots} scale={scale} />
    </>
  );
}
