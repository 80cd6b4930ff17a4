import { scaleLinear } from 'd3-scale';
import type { ComponentChildren, VNode } from 'preact';
import { decimal } from '../words.js';
import type { GroundPoint, Projection } from './view-cone.js';
import { extent, tenths } from './units.js';

const WIDTH = 720;
const HEIGHT = 400;
const MARGIN = 48;
const LEAST_METRES = 3;

/** North is up, and a metre is as long across as it is down. */
export function fitProjection(points: readonly GroundPoint[]): Projection {
  const [west, east] = extent(points.map(({ x }) => x));
  const [south, north] = extent(points.map(({ y }) => y));
  const scale = Math.min(
    (WIDTH - 2 * MARGIN) / Math.max(east - west, LEAST_METRES),
    (HEIGHT - 2 * MARGIN) / Math.max(north - south, LEAST_METRES),
  );
  return { scale, left: (west + east - WIDTH / scale) / 2, top: (south + north + HEIGHT / scale) / 2 };
}

interface GroundProps {
  label: string;
  projection: Projection;
  children: ComponentChildren;
}

/** A top-down plot on a grid of round metres. The grid runs past the sides, to fill a wider frame. */
export function Ground({ label, projection, children }: GroundProps): VNode {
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
      <svg
        class="ground"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={label}
        data-projection={JSON.stringify(projection)}
      >
        <path class="grid" d={grid.join('')} />
        {children}
      </svg>
      <p class="ground-caption">
        {label} <span>North is up. One square is {decimal(metres)} m.</span>
      </p>
    </>
  );
}
