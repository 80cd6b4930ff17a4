import { scaleLinear } from 'd3-scale';
import type { ComponentChildren, VNode } from 'preact';
import { decimal } from '../words.js';
import { turn, type GroundPoint, type Projection } from './view-cone.js';
import { extent, tenths } from './units.js';

const WIDTH = 720;
const HEIGHT = 400;
const MARGIN = 48;
const LEAST_METRES = 3;

// North stays up unless turning the plot makes it this much larger.
const WORTH_TURNING = 1.3;

/** A metre is as long across as it is down. */
export function fitProjection(points: readonly GroundPoint[]): Projection {
  const [upright, turned] = [fit(points, false), fit(points, true)];
  return turned.scale > upright.scale * WORTH_TURNING ? turned : upright;
}

function fit(points: readonly GroundPoint[], turned: boolean): Projection {
  const [left, right] = extent(points.map((point) => turn(point, turned).x));
  const [bottom, top] = extent(points.map((point) => turn(point, turned).y));
  const scale = Math.min(
    (WIDTH - 2 * MARGIN) / Math.max(right - left, LEAST_METRES),
    (HEIGHT - 2 * MARGIN) / Math.max(top - bottom, LEAST_METRES),
  );
  return {
    scale,
    left: (left + right - WIDTH / scale) / 2,
    top: (bottom + top + HEIGHT / scale) / 2,
    turned,
  };
}

interface GroundProps {
  label: string;
  projection: Projection;
  legend?: string;
  children: ComponentChildren;
}

/** A top-down plot on a grid of round metres. The grid runs past the sides, to fill a wider frame. */
export function Ground({ label, projection, legend, children }: GroundProps): VNode {
  const { scale, left, top } = projection;
  const [first = 0, second = 1] = scaleLinear([0, WIDTH / scale], [0, 1]).ticks(12);
  const metres = second - first;
  const step = metres * scale;
  const lines = (origin: number, length: number): number[] =>
    Array.from({ length: Math.ceil((3 * length) / step) }, (_, index) =>
      tenths((origin % step) + (index - Math.floor(length / step)) * step),
    );
  const grid = [
    ...lines(-left * scale, WIDTH).map((x) => `M${x} ${-HEIGHT}v${3 * HEIGHT}`),
    ...lines(top * scale, HEIGHT).map((y) => `M${-WIDTH} ${y}h${3 * WIDTH}`),
  ];
  return (
    <>
      <svg class="ground" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
        <path class="grid" d={grid.join('')} />
        {children}
      </svg>
      <p class="ground-caption">
        {label}{' '}
        <span>
          North is {projection.turned ? 'to the left' : 'up'}. One square is {decimal(metres)} m. {legend}
        </span>
      </p>
    </>
  );
}
