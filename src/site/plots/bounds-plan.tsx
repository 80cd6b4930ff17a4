import type { VNode } from 'preact';
import { fitProjection, Ground } from './ground.js';
import { project, type GroundPoint } from './view-cone.js';

const OUTLINE = [0, 1, 3, 2];
const ORIGIN = { x: 0, y: 0 };

/** The corners are relative to the offset, which is drawn as a cross. */
export function BoundsPlan({
  label,
  bounds,
}: {
  label: string;
  bounds: { corners: GroundPoint[] }[];
}): VNode {
  const projection = fitProjection([ORIGIN, ...bounds.flatMap(({ corners }) => corners)]);
  const [x, y] = project(projection, ORIGIN);
  return (
    <Ground label={label} projection={projection}>
      {bounds.map(({ corners }) => (
        <polygon
          class="bound"
          points={OUTLINE.flatMap((index) => corners[index] ?? [])
            .map((corner) => project(projection, corner).join())
            .join(' ')}
        />
      ))}
      <path class="origin" d={`M${x - 8} ${y}h16m-8 -8v16`} />
      <text x={x} y={y} dy={-14} text-anchor="middle">
        offset
      </text>
    </Ground>
  );
}
