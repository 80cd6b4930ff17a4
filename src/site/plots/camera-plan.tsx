import { line } from 'd3-shape';
import type { VNode } from 'preact';
import type { SampledShot } from './camera-track.js';
import { fitProjection, Ground } from './ground.js';
import { locationsOf, pointsOf } from './locations.js';
import { project, viewCone, type GroundPoint, type Projection } from './view-cone.js';

const LABEL_CLEARANCE = 20;

/** One plot for each place that the camera visits. The scrubber shows that of the current shot. */
export function CameraPlans({ shots }: { shots: SampledShot[] }): VNode[] {
  const locations = locationsOf(shots);
  return locations.map((location, index) => (
    <div class="plan">
      <Plan
        shots={location}
        label={locations.length > 1 ? `Location ${index + 1} of ${locations.length}` : 'From above'}
      />
    </div>
  ));
}

function Plan({ shots, label }: { shots: SampledShot[]; label: string }): VNode {
  const projection = fitProjection(pointsOf(shots));
  const path = (points: GroundPoint[]): string =>
    line()(points.map((point) => project(projection, point))) ?? '';
  const opening = shots[0]?.poses[0];
  return (
    <Ground label={label} projection={projection}>
      {opening && <path class="cone" d={viewCone(projection, opening)} />}
      {shots.map(({ startMs, endMs, poses }) => (
        <g class="shot" data-from={startMs} data-to={endMs}>
          <path class="target-path" d={path(poses.map(({ target }) => target))} />
          <path class="camera-path" d={path(poses.map(({ position }) => position))} />
          {poses[0] && <Dot class="target-start" at={project(projection, poses[0].target)} r={2.5} />}
          {poses[0] && <Dot class="camera-start" at={project(projection, poses[0].position)} r={3.5} />}
        </g>
      ))}
      <ShotNumbers shots={shots} projection={projection} />
      {opening && <Dot class="target" at={project(projection, opening.target)} r={6} />}
      {opening && <Dot class="camera" at={project(projection, opening.position)} r={7} />}
    </Ground>
  );
}

function Dot({ at: [x, y], ...rest }: { class: string; at: [number, number]; r: number }): VNode {
  return <circle cx={x} cy={y} {...rest} />;
}

/** Dialogue returns to the same set-ups, so a number that would cover an earlier one is left out. */
function ShotNumbers({ shots, projection }: { shots: SampledShot[]; projection: Projection }): VNode[] {
  const placed: { number: number; x: number; y: number }[] = [];
  for (const { number, poses } of shots) {
    if (!poses[0]) continue;
    const [x, y] = project(projection, poses[0].position);
    if (placed.every((other) => Math.hypot(other.x - x, other.y - y) > LABEL_CLEARANCE))
      placed.push({ number, x, y });
  }
  return placed.map(({ number, x, y }) => (
    <text x={x} y={y} dx={8} dy={-8}>
      {number}
    </text>
  ));
}
