// The server draws the first frame with this, and the browser's scrubber every other.

import { tenths } from './units.js';

export interface GroundPoint {
  x: number;
  y: number;
}

/** From metres to the units of a plot: `left` and `top` are the metres at its corner. */
export interface Projection {
  scale: number;
  left: number;
  top: number;
}

export function project({ scale, left, top }: Projection, { x, y }: GroundPoint): [x: number, y: number] {
  return [tenths((x - left) * scale), tenths((top - y) * scale)];
}

export interface View {
  position: GroundPoint;
  target: GroundPoint;
  /** The full horizontal angle, in degrees. */
  fov: number;
}

const LEAST_REACH = 130;
const REACH_PAST_TARGET = 1.15;

/** An SVG path: the slice of a circle that the camera sees. */
export function viewCone(projection: Projection, { position, target, fov }: View): string {
  const [x, y] = project(projection, position);
  const [east, north] = [target.x - position.x, target.y - position.y];
  const reach = tenths(Math.max(LEAST_REACH, Math.hypot(east, north) * projection.scale * REACH_PAST_TARGET));
  const heading = Math.atan2(-north, east);
  const half = (Math.min(179, Math.abs(fov)) * Math.PI) / 360;
  const edge = (angle: number): string =>
    `${tenths(x + reach * Math.cos(angle))} ${tenths(y + reach * Math.sin(angle))}`;
  return `M${x} ${y}L${edge(heading - half)}A${reach} ${reach} 0 0 1 ${edge(heading + half)}Z`;
}
