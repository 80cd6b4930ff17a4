import { vec3 } from 'gl-matrix';
import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import {
  type CameraDialect,
  type CameraKeys,
  mapTracks,
  type TrackName,
} from '../../formats/camera/document.js';
import { rewriteCamera, writeCamera } from '../../formats/camera/write.js';
import { cameraIn, type GltfCamera } from '../../formats/gltf/camera.js';
import type { GltfFile } from '../../formats/gltf/file.js';
import { type CameraPose, poseSampler } from '../../scenes/camera/pose.js';
import { cameraDurationMs, CUT_MS } from '../../scenes/camera/timing.js';
import type { GameLimits } from '../../scenes/game-limits.js';
import { type Scene, withBytes } from '../../scenes/scene.js';
import { tripleOf, viewOfPose, ZERO } from '../view.js';
import { cutsAt, findCuts } from './cuts.js';
import { angleBetween, type CameraFrame, framesOf } from './frames.js';
import { cutTimeMs, fitTracks } from './tracks.js';

export interface FitOptions {
  /** The camera's name, where the file has several. */
  camera?: string;
  /** In place of the cuts that would be found. */
  cutsMs?: readonly number[];
  /** Starts the scene at the file's time 0, and not at its earliest key. */
  keepClock?: boolean;
}

/** Between the file and what the game will show, over all frames. */
export interface FitError {
  metres: number;
  /** Of the line of sight, or of the bank about it. */
  degrees: number;
  fovDegrees: number;
  /** Where the fit is worst. */
  timeMs: number;
}

export interface CameraFit {
  camera: string;
  frameCount: number;
  durationMs: number;
  cutsMs: number[];
  keyCounts: Record<TrackName, number>;
  worstError: FitError;
}

const GOOD_FIT = { metres: 0.01, degrees: 0.1, fovDegrees: 0.1 };
const MEASURES = ['metres', 'degrees', 'fovDegrees'] as const;
/** Blender's range ends on a whole frame. */
const SAME_LENGTH_MS = 42;
const SMALLEST_ZOOM = 0.5;

const seconds = (timeMs: number): string => `${(timeMs / 1000).toFixed(3)} s`;
const warning = (code: Code, message: string): Diagnostic => ({ severity: 'WARNING', code, message });

function worstErrorOf(frames: readonly CameraFrame[], keys: CameraKeys, dialect: CameraDialect): FitError {
  const poseAt = poseSampler(keys, dialect);
  const worst = { metres: 0, degrees: 0, fovDegrees: 0, timeMs: 0 };
  let worstShare = 0;
  for (const { timeMs, position, forward, up, fov } of frames) {
    // A frame on a cut may come a rounding before it.
    const pose = poseAt(
      Math.abs(timeMs - Math.round(timeMs)) < 0.05 ? Math.round(timeMs) : timeMs,
    ) as CameraPose;
    const view = viewOfPose(pose, ZERO);
    const error = {
      metres: vec3.distance(position, tripleOf(view.position)),
      degrees: Math.max(angleBetween(forward, tripleOf(view.forward)), angleBetween(up, tripleOf(view.up))),
      fovDegrees: Math.abs(fov - pose.fov),
    };
    for (const measure of MEASURES) {
      worst[measure] = Math.max(worst[measure], error[measure]);
      if (error[measure] / GOOD_FIT[measure] > worstShare)
        [worstShare, worst.timeMs] = [error[measure] / GOOD_FIT[measure], Math.round(timeMs)];
    }
  }
  return worst;
}

export function errorInWords({ metres, degrees, fovDegrees, timeMs }: FitError): string {
  return `${(metres * 1000).toFixed(1)} mm, ${degrees.toFixed(3)}° of direction and ${fovDegrees.toFixed(3)}° of zoom, worst at ${seconds(timeMs)}`;
}

function warningsAbout(
  fit: CameraFit,
  source: GltfCamera,
  { canHoldZoom }: GltfFile,
  old: CameraKeys | undefined,
): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  const oldMs = old && cameraDurationMs(old);
  if (oldMs && Math.abs(fit.durationMs - oldMs) > SAME_LENGTH_MS) {
    const advice =
      'Blender exports only its frame range: if that is not meant, set the range and the frame rate, and export again.';
    warnings.push(
      warning(
        'CAMERA_LENGTH_CHANGED',
        `The scene now lasts ${seconds(fit.durationMs)}, and not ${seconds(oldMs)}. ${advice}`,
      ),
    );
  }
  const oldZoom = old?.fov.map(({ value }) => Number(value)) ?? [];
  const didZoom = oldZoom.some((fov) => Math.abs(fov - (oldZoom[0] ?? 0)) > SMALLEST_ZOOM);
  if (!source.yfov.curve && (didZoom || !canHoldZoom)) {
    const cause = didZoom
      ? "The scene's camera zoomed, and this one does not"
      : 'This Blender cannot export a zoom, so any is lost';
    warnings.push(
      warning(
        'CAMERA_ZOOM_LOST',
        `${cause}. Export from Blender 4.2 or later, with Animation > Mode > Scene and Animation Pointer ticked.`,
      ),
    );
  }
  if (MEASURES.some((measure) => fit.worstError[measure] > GOOD_FIT[measure])) {
    const causes =
      'Look there for a cut that was missed, or a bank while the camera looks along X, which the game cannot show. Else the game has too few keys for this motion.';
    warnings.push(
      warning(
        'CAMERA_FIT_LOOSE',
        `The game's camera strays from the file's by up to ${errorInWords(fit.worstError)}. ${causes}`,
      ),
    );
  }
  return warnings;
}

/** Blender's range usually starts at frame 1, which is no shift worth telling of. */
function shiftWarning(startMs: number, frames: readonly CameraFrame[]): Diagnostic[] {
  if (Math.abs(startMs) <= Math.max(SAME_LENGTH_MS, (frames[1]?.timeMs ?? 0) + 1)) return [];
  const message = `The file's first key is at ${seconds(startMs)}, and the scene starts there, so the camera plays ${seconds(Math.abs(startMs))} ${startMs > 0 ? 'earlier' : 'later'} than in the file.`;
  return [warning('CAMERA_SHIFTED', message)];
}

/** A camera with no keys stands for as long as the scene lasts. */
function heldFor(scene: Scene, frame: CameraFrame): CameraFrame[] {
  const timeMs = scene.camera && cameraDurationMs(scene.camera.keys);
  if (timeMs) return [frame, { ...frame, timeMs }];
  throw new InputError(
    'NO_CAMERA',
    'Its camera has no keys, and the scene has no length to hold it for. In Blender, give it a key at each end.',
  );
}

/** Whether a file has a camera, and someone has changed it. One that has only lost its zoom has been through an old Blender. */
export function hasOtherCamera({ camera: old }: Scene, file: GltfFile, { camera }: FitOptions): boolean {
  if (camera === undefined && file.nodes.every(({ lens }) => lens === undefined)) return false;
  const source = cameraIn(file, camera);
  const frames = framesOf(source, 0).filter(({ timeMs }) => timeMs >= Math.floor(file.firstSeconds * 1000));
  const oldMs = old && cameraDurationMs(old.keys);
  if (!old || !oldMs) return true;
  const [first, last] = [frames[0], frames.at(-1)];
  const isStill = first === last;
  if (!first || (!isStill && Math.abs((last?.timeMs ?? 0) - oldMs) > SAME_LENGTH_MS)) return true;
  // The scene's very end belongs to no shot.
  const shown = isStill ? [first, { ...first, timeMs: oldMs - 1 }] : frames.slice(0, -1);
  const moves = worstErrorOf(shown, old.keys, old.dialect);
  const zoom = source.yfov.curve ? moves : worstErrorOf([first], old.keys, old.dialect);
  const error = { ...moves, fovDegrees: zoom.fovDegrees };
  return MEASURES.some((measure) => error[measure] > GOOD_FIT[measure]);
}

/** The scene with the camera of a glTF file in place of its own. */
export function fitCamera(
  scene: Scene,
  file: GltfFile,
  { camera, cutsMs, keepClock }: FitOptions,
  limits: GameLimits,
): { after: Scene; fit: CameraFit; warnings: Diagnostic[] } {
  if (cutsMs && cutsMs.length > LIMITS.editsPerCall)
    throw new InputError('TOO_MANY_CUTS', `Give ${LIMITS.editsPerCall.toLocaleString('en')} cuts at most.`, {
      field: ['cutsMs'],
    });
  const source = cameraIn(file, camera);
  const start = keepClock ? 0 : file.firstSeconds;
  const sampled = framesOf(source, start);
  const isStill = sampled.length === 1;
  const frames = isStill ? heldFor(scene, sampled[0] as CameraFrame) : sampled;
  const cuts = cutsMs ? cutsAt(frames, cutsMs) : findCuts(frames);
  const dialect = GAMES[scene.game].cameraDialect;
  const keys = fitTracks(frames, cuts, dialect, limits);
  const fit = {
    camera: source.node.name,
    frameCount: sampled.length,
    durationMs: cameraDurationMs(keys) ?? 0,
    // A file of ours has both ends of the game's short leap from one shot to the next.
    cutsMs: cuts
      .map((index) => Math.round(cutTimeMs(frames, index)))
      .filter((timeMs, at, all) => timeMs - (all[at - 1] ?? -Infinity) > CUT_MS[dialect]),
    keyCounts: mapTracks((track) => keys[track].length),
    worstError: worstErrorOf(frames, keys, dialect),
  };
  const still = warning(
    'CAMERA_STILL',
    'The camera has no keys, so it stands still for the whole scene. If it should move, export with Animation > Mode > Scene.',
  );
  return {
    after: withBytes(scene, 'dat', scene.camera ? rewriteCamera(scene.camera, keys) : writeCamera(keys)),
    fit,
    warnings: [
      ...(isStill ? [still] : shiftWarning(start * 1000, frames)),
      ...warningsAbout(fit, source, file, scene.camera?.keys),
    ],
  };
}
