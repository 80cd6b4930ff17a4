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
  /** North is to the left, not up, so that a scene that runs north and south fills a wide frame. */
  turned: boolean;
}

export function turn({ x, y }: GroundPoint, turned: boolean): GroundPoint {
  return turned ? { x: -y, y: x } : { x, y };
}

export function project(
  { scale, left, top, turned }: Projection,
  point: GroundPoint,
): [x: number, y: number] {
  const { x, y } = turn(point, turned);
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
  const sight = turn({ x: target.x - position.x, y: target.y - position.y }, projection.turned);
  const reach = tenths(
    Math.max(LEAST_REACH, Math.hypot(sight.x, sight.y) * projection.scale * REACH_PAST_TARGET),
  );
  const heading = Math.atan2(-sight.y, sight.x);
  const half = (Math.min(179, Math.abs(fov)) * Math.PI) / 360;
  const edge = (angle: number): string =>
    `${tenths(x + reach * Math.cos(angle))} ${tenths(y + reach * Math.sin(angle))}`;
  return `M${x} ${y}L${edge(heading - half)}A${reach} ${reach} 0 0 1 ${edge(heading + half)}Z`;
}
