import { line } from 'd3-shape';
import type { VNode } from 'preact';
import type { CameraPose } from '../../scenes/camera/pose.js';
import type { SampledShot } from './camera-track.js';
import { fitProjection, Ground } from './ground.js';
import { pointsOf } from './locations.js';
import { project, viewCone, type GroundPoint, type Projection } from './view-cone.js';

const LABEL_CLEARANCE = 20;

interface CameraPlanProps {
  /** The shots of each place that the camera visits. */
  locations: SampledShot[][];
  index: number;
  /** Without it, the camera stands at the location's first moment. */
  now?: { shot: SampledShot; pose: CameraPose | null };
}

export function CameraPlan({ locations, index, now }: CameraPlanProps): VNode {
  const shots = locations[index] ?? [];
  const label = locations.length > 1 ? `Location ${index + 1} of ${locations.length}` : 'From above';
  const projection = fitProjection(pointsOf(shots));
  const path = (points: GroundPoint[]): string =>
    line()(points.map((point) => project(projection, point))) ?? '';
  const pose = now ? now.pose : shots[0]?.poses[0];
  return (
    <Ground label={label} projection={projection} legend="Amber is the camera, and teal its target.">
      {pose && <path class="cone" d={viewCone(projection, pose)} />}
      {shots.map(({ number, poses }) => (
        <g class={now && now.shot.number !== number ? 'other-shot' : undefined}>
          <path class="target-path" d={path(poses.map(({ target }) => target))} />
          <path class="camera-path" d={path(poses.map(({ position }) => position))} />
          {poses[0] && <Dot class="target-start" at={project(projection, poses[0].target)} r={2.5} />}
          {poses[0] && <Dot class="camera-start" at={project(projection, poses[0].position)} r={3.5} />}
        </g>
      ))}
      <ShotNumbers shots={shots} projection={projection} />
      {pose && <Dot class="target" at={project(projection, pose.target)} r={6} />}
      {pose && <Dot class="camera" at={project(projection, pose.position)} r={7} />}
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
