import { vec3 } from 'gl-matrix';
import { InputError } from '../../core/input-error.js';
import {
  type CameraDialect,
  type CameraKey,
  type CameraKeys,
  isVectorTrack,
  type KeyValue,
  mapTracks,
  type TrackName,
} from '../../formats/camera/document.js';
import { keyTimeMs } from '../../scenes/camera/timing.js';
import { stillKey } from '../../scenes/camera/values.js';
import type { GameLimits } from '../../scenes/game-limits.js';
import { vectorOf } from '../view.js';
import { fitCurve, type Point } from './curve.js';
import { type CameraFrame, DEGREES } from './frames.js';

/** In metres. The nearer the target, the more its errors turn the view. */
const TARGET_DISTANCE = 5;
/** In metres and degrees. Together they keep the view within 0.1°. */
const TOLERANCES: Record<TrackName, number> = { fov: 0.05, roll: 0.03, position: 0.004, target: 0.004 };
/** How much more error is allowed each time that a track has more keys than the game takes. */
const LOOSENING = 1.25;
/** Times in glTF are 32-bit seconds, so a whole millisecond may come a little short. */
const ROUNDING_MS = 0.05;
const SHORTEST_SLOPE_MS = 5;
/** In metres or degrees. A track that moves less between a cut and the next frame starts at the cut. */
const SMALLEST_LEAD = 0.001;

const rounded = (value: number): number => Number(value.toFixed(6)) + 0;

/** The game tilts its "up" about the world's Y axis, so looking along X it cannot bank, and any roll will do. */
function rollsOf(frames: readonly CameraFrame[]): number[][] {
  let roll = 0;
  return frames.map(({ forward, up }) => {
    const [x = 0, , z = 0] = vec3.cross([0, 0, 0], forward, up);
    if (Math.hypot(x, z) < 1e-3) return [roll];
    const isUpsideDown = x * up[2] - z * up[0] < 0;
    const angle = Math.atan2(z, x) * DEGREES + (isUpsideDown ? 180 : 0);
    roll = angle + 360 * Math.round((roll - angle) / 360);
    return [roll];
  });
}

const VALUES: Record<TrackName, (frames: readonly CameraFrame[]) => number[][]> = {
  fov: (frames) => frames.map(({ fov }) => [fov]),
  roll: rollsOf,
  position: (frames) => frames.map(({ position }) => position),
  target: (frames) =>
    frames.map(({ position, forward }) => [
      ...vec3.scaleAndAdd([0, 0, 0], position, forward, TARGET_DISTANCE),
    ]),
};

/** The point that the track would reach at `timeMs`, going on as it does at the first of `points`. */
function extended(points: readonly Point[], timeMs: number): Point {
  const near = points[0] as Point;
  const far = points.find((point) => Math.abs(point.timeMs - near.timeMs) > SHORTEST_SLOPE_MS);
  const share = far ? (timeMs - near.timeMs) / (far.timeMs - near.timeMs) : 0;
  return {
    timeMs,
    value: near.value.map((value, axis) => value + ((far?.value[axis] ?? 0) - value) * share),
  };
}

/**
 * A shot's first key. The game shows it from the cut on, so it may come a little later than the cut, as in stock
 * cameras. It goes where the track, run backwards, passes nearest to what is seen at the cut.
 */
function startAfter(atCut: Point, points: readonly Point[], cutMs: number): Point {
  const [early, late] = [extended(points, cutMs), points[0] as Point];
  const along = (point: Point): number[] =>
    point.value.map((value, axis) => value - (early.value[axis] ?? 0));
  const [way, seen] = [along(late), along(atCut)];
  const length = Math.hypot(...way);
  if (length < SMALLEST_LEAD) return early;
  const share = way.reduce((sum, part, axis) => sum + part * (seen[axis] ?? 0), 0) / length ** 2;
  return extended(points, cutMs + (late.timeMs - cutMs) * Math.min(1, Math.max(0, share)));
}

/** On the whole millisecond at or before a shot's first frame, so that the frame is in the shot however it is rounded. */
export function cutTimeMs(frames: readonly CameraFrame[], index: number): number {
  const [before = 0, after = 0] = [frames[index - 1]?.timeMs, frames[index]?.timeMs];
  const whole = Math.floor(after + ROUNDING_MS);
  return whole > before + ROUNDING_MS ? whole : (before + after) / 2;
}

function shotsOfTrack(frames: readonly CameraFrame[], cuts: readonly number[], track: TrackName): Point[][] {
  return [0, ...cuts].map((start, shot) => {
    const end = cuts[shot];
    const own = frames.slice(start, end);
    const all = VALUES[track](own).map((value, index) => ({ timeMs: own[index]?.timeMs ?? 0, value }));
    // No curve can bend between a cut's own key and a frame just after it, and the frame is what is seen.
    const isCutKey =
      start > 0 && all.length > 2 && (all[1]?.timeMs ?? 0) - (all[0]?.timeMs ?? 0) < SHORTEST_SLOPE_MS;
    const points = all.slice(Number(isCutKey));
    const startMs = start === 0 ? 0 : cutTimeMs(frames, start);
    return [
      isCutKey ? startAfter(all[0] as Point, points, startMs) : extended(points, startMs),
      ...points.slice(1),
      ...(end === undefined ? [] : [extended(points.toReversed(), cutTimeMs(frames, end))]),
    ];
  });
}

/** The game's 32-bit arithmetic must not put a cut late, nor the end a millisecond early. */
function secondsOf(timeMs: number, isEnd: boolean): number {
  const wanted = isEnd ? Math.floor(timeMs + ROUNDING_MS) : timeMs;
  let seconds = rounded(timeMs / 1000);
  const lateness = (): number => keyTimeMs(stillKey(seconds, 0)) - wanted;
  while (isEnd ? lateness() < 0 : lateness() > 0) seconds = rounded(seconds + (isEnd ? 1e-6 : -1e-6));
  return seconds;
}

function fitTrack(shots: Point[][], track: TrackName, dialect: CameraDialect, mostKeys: number): CameraKey[] {
  if (2 * shots.length > mostKeys) {
    const message = `It has ${shots.length} shots, and this game's ${mostKeys} keys for a camera's ${track} are enough for ${mostKeys >> 1}. Use fewer cuts.`;
    throw new InputError('TOO_MANY_CUTS', message);
  }
  const valueOf = (value: number[]): KeyValue =>
    isVectorTrack(track) ? vectorOf(value.map(rounded)) : rounded(value[0] ?? 0);
  for (let tolerance = TOLERANCES[track]; ; tolerance *= LOOSENING) {
    const keys = shots.flatMap((points) => fitCurve(points, tolerance, dialect));
    if (keys.length > mostKeys) continue;
    return keys.map(({ timeMs, value, inControl, outControl }, index) => ({
      seconds: secondsOf(timeMs, index === keys.length - 1),
      value: valueOf(value),
      inControl: valueOf(inControl),
      outControl: valueOf(outControl),
    }));
  }
}

/** The game's curves through these frames, with as few keys as will do. `cuts` are the first frames of shots. */
export function fitTracks(
  frames: readonly CameraFrame[],
  cuts: readonly number[],
  dialect: CameraDialect,
  limits: GameLimits,
): CameraKeys {
  return mapTracks((track) => {
    const mostKeys = limits[isVectorTrack(track) ? 'vectorCameraKeys' : 'scalarCameraKeys'] ?? Infinity;
    return fitTrack(shotsOfTrack(frames, cuts, track), track, dialect, mostKeys);
  });
}
