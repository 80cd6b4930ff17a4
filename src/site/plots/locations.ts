import type { SampledShot } from './camera-track.js';
import { extent } from './units.js';
import type { GroundPoint } from './view-cone.js';

const SAME_PLACE_METRES = 15;

export function pointsOf(shots: readonly SampledShot[]): GroundPoint[] {
  return shots.flatMap(({ poses }) => poses.flatMap(({ position, target }) => [position, target]));
}

function gap(a: GroundPoint[], b: GroundPoint[]): number {
  const along = (axis: keyof GroundPoint): number => {
    const [aLeast, aGreatest] = extent(a.map((point) => point[axis]));
    const [bLeast, bGreatest] = extent(b.map((point) => point[axis]));
    return Math.max(0, aLeast - bGreatest, bLeast - aGreatest);
  };
  return Math.hypot(along('x'), along('y'));
}

/** Scenes cut between sets built far apart, and on one plot each would shrink to a dot. */
export function locationsOf(shots: readonly SampledShot[]): SampledShot[][] {
  const locations: { shots: SampledShot[]; points: GroundPoint[] }[] = [];
  for (const shot of shots) {
    const points = pointsOf([shot]);
    const near = locations.find((location) => gap(location.points, points) <= SAME_PLACE_METRES);
    near?.shots.push(shot);
    near?.points.push(...points);
    if (!near) locations.push({ shots: [shot], points });
  }
  return locations.map((location) => location.shots);
}
