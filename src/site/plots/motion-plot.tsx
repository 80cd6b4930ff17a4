import { scaleLinear, scaleSqrt } from 'd3-scale';
import { area, curveStepBefore } from 'd3-shape';
import type { VNode } from 'preact';
import type { MotionSample } from '../../animation/motion.js';
import { Axis } from './axis.js';
import { extent, percent } from './units.js';

const WIDTH = 1000;
const HEIGHT = 130;

/** Runs along key positions, since those are what a clip list counts. */
export function MotionPlot({ samples }: { samples: MotionSample[] }): VNode | null {
  if (samples.length < 2) return null;
  const [first, last] = extent(samples.map(({ keyPosition }) => keyPosition));
  const [, highest] = extent(samples.map(({ amount }) => amount));
  if (highest === 0) return <p class="muted">The pose never changes.</p>;
  const x = scaleLinear([first, last], [0, WIDTH]);
  // On a linear scale, the jumps between actions would flatten the actions.
  const y = scaleSqrt([0, highest], [HEIGHT - 1, 8]);
  const outline = area<MotionSample>(
    ({ keyPosition }) => x(keyPosition),
    HEIGHT,
    ({ amount }) => y(amount),
  )
    .curve(curveStepBefore)
    .digits(1);
  const peaks = samples.filter(({ isJump }) => isJump);
  return (
    <figure
      class="motion screen"
      data-motion={JSON.stringify(samples.map(({ keyPosition, tick }) => [keyPosition, tick]))}
    >
      <div>
        <svg height={HEIGHT} role="img" aria-label={`Change of pose from key ${first} to key ${last}`}>
          <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none">
            <path d={outline(samples) ?? ''} />
          </svg>
          {peaks.map(({ keyPosition, amount }) => (
            <circle cx={percent(keyPosition - first, last - first)} cy={Math.round(y(amount))} r={3.5} />
          ))}
          <line class="playhead needs-script" y2="100%" />
        </svg>
        <Axis domain={[first, last]} ticks={x.ticks(6).filter(Number.isInteger)} label={String} />
      </div>
      <input
        class="needs-script"
        type="range"
        min={first}
        max={last}
        value={first}
        aria-label="Key position"
      />
      <figcaption>
        <span>
          Change of pose by key position.{' '}
          {peaks.length > 0
            ? `It jumps on reaching ${peaks.length > 1 ? 'keys' : 'key'} ${peaks.map(({ keyPosition }) => keyPosition).join(', ')}.`
            : 'It has no sudden jump.'}
        </span>
        <output class="needs-script" />
      </figcaption>
    </figure>
  );
}
