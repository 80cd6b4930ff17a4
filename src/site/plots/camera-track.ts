// The sampled camera, as the page hands it to the browser's scrubber.

export interface Point {
  x: number;
  y: number;
  z: number;
}

export interface Pose {
  timeMs: number;
  fov: number;
  roll: number;
  position: Point;
  target: Point;
}

export interface SampledShot {
  /** From 1. */
  number: number;
  startMs: number;
  endMs: number;
  poses: Pose[];
}

/** Between two samples of the shot that plays at `timeMs`; never between two shots. */
export function poseAt({ poses }: SampledShot, timeMs: number): Pose | undefined {
  const next = poses.findIndex((pose) => pose.timeMs > timeMs);
  const [from, to] = [poses[next - 1], poses[next]];
  if (!from || !to) return to ?? poses.at(-1);
  const share = (timeMs - from.timeMs) / (to.timeMs - from.timeMs);
  const mix = (a: number, b: number): number => a + (b - a) * share;
  const mixPoints = (a: Point, b: Point): Point => ({ x: mix(a.x, b.x), y: mix(a.y, b.y), z: mix(a.z, b.z) });
  return {
    timeMs,
    fov: mix(from.fov, to.fov),
    roll: mix(from.roll, to.roll),
    position: mixPoints(from.position, to.position),
    target: mixPoints(from.target, to.target),
  };
}

/** The words of the readout beside the plot. */
export function readingsOf(shot: SampledShot, { fov, roll, position, target }: Pose): Record<string, string> {
  const fixed = (value: number): string => (Math.round(value * 10) / 10).toFixed(1);
  const spell = ({ x, y, z }: Point): string => [x, y, z].map(fixed).join(', ');
  return {
    Shot: String(shot.number),
    FOV: `${fixed(fov)}°`,
    Roll: `${fixed(roll)}°`,
    Camera: spell(position),
    Target: spell(target),
  };
}
