import { quat, vec3 } from 'gl-matrix';
import type { Channel, Triple } from '../../animation/model/model.js';
import type { Vec3 } from '../../formats/records/fields.js';
import { ASPECT, type Stage, type View } from '../../stage/stage.js';
import { tripleOf } from '../../stage/view.js';
import type { GltfBuilder, Motion } from './builder.js';
import { JUMP_SECONDS } from './keys.js';

const JUMP_MS = JUMP_SECONDS * 1000;
/** A frame this near a cut serves as one key of its pair. */
const NEAR_MS = 1.5;
/** The scene's very end belongs to no shot. */
const LAST_MOMENT_MS = 0.001;

/** The games have Z up, and glTF has Y. */
const yUp = ({ x, y, z }: Vec3): Triple => [x, z, -y];

/** Every frame of the scene, and its end. */
export function frameTimesMs(durationMs: number, fps: number): number[] {
  const frames = Array.from(
    { length: Math.ceil(((durationMs - NEAR_MS) * fps) / 1000) },
    (_, frame) => (frame * 1000) / fps,
  );
  return [...frames, durationMs];
}

function distanceBetween(a: View | null, b: View | null): number {
  if (!a || !b) return a === b ? 0 : Infinity;
  const apart = (part: 'position' | 'forward'): number => vec3.distance(tripleOf(a[part]), tripleOf(b[part]));
  return apart('position') + apart('forward');
}

/** The old shot's last moment and the new one's first, a millisecond apart, so that no frame rate lands between. */
function pairAround({ camera }: Stage, roundedMs: number, fps: number): number[] {
  const [old, next] = [camera.viewAt(roundedMs - 1), camera.viewAt(roundedMs + 1)];
  const isNew = (timeMs: number): boolean => {
    const view = camera.viewAt(timeMs);
    return distanceBetween(view, next) <= distanceBetween(view, old);
  };
  let [before, cut] = [roundedMs - 1, roundedMs + 1];
  while (cut - before > 1e-6) {
    const middle = (before + cut) / 2;
    if (isNew(middle)) cut = middle;
    else before = middle;
  }
  const frame = (Math.round((cut * fps) / 1000) * 1000) / fps;
  if (Math.abs(frame - cut) > NEAR_MS) return [cut - JUMP_MS, cut];
  return isNew(frame) ? [Math.min(frame - JUMP_MS, before), frame] : [frame, Math.max(frame + JUMP_MS, cut)];
}

function rotationOf({ forward, up }: View): number[] {
  const [ahead, above] = [yUp(forward), yUp(up)];
  const axes = [...vec3.cross([0, 0, 0], ahead, above), ...above, ...vec3.negate([0, 0, 0], ahead)];
  return [...quat.normalize([0, 0, 0, 1], quat.fromMat3([0, 0, 0, 1], axes))];
}

/** Bakes the stage's camera, less the scene's offset. Where there is none, nothing is added. */
export function addCamera(gltf: GltfBuilder, stage: Stage, fps: number): Motion[] {
  const { camera, durationMs, origin } = stage;
  // A shot's end is a cut too where a gap follows, as when a .wad is missing.
  const cuts = new Set(camera.shots.flatMap(({ startMs, endMs }) => [startMs, endMs]).map(Math.round));
  const pairs = [...cuts]
    .filter((cut) => cut > NEAR_MS && cut < durationMs - NEAR_MS)
    .flatMap((cut) => pairAround(stage, cut, fps));
  const keys = [...new Set([...frameTimesMs(durationMs, fps), ...pairs])]
    .sort((a, b) => a - b)
    .flatMap((timeMs) => {
      const view = camera.viewAt(Math.min(timeMs, durationMs - LAST_MOMENT_MS));
      return view ? [{ timeMs, view }] : [];
    });
  if (keys.length === 0) return [];

  const times = Float32Array.from(keys, ({ timeMs }) => timeMs / 1000);
  const baked = (valueOf: (view: View) => Iterable<number>): Channel => ({
    times,
    values: Float32Array.from(keys.flatMap(({ view }) => [...valueOf(view)])),
  });
  const translation = baked(({ position }) => vec3.subtract([0, 0, 0], yUp(position), yUp(origin)));
  const rotation = baked(rotationOf);
  const zoom = baked(({ verticalFov }) => [(Math.min(179, Math.max(0.01, verticalFov)) * Math.PI) / 180]);
  const [yfov = 1] = zoom.values;
  const lens = gltf.add('cameras', {
    name: 'Camera',
    type: 'perspective',
    perspective: { yfov, aspectRatio: ASPECT, znear: 0.05, zfar: 2000 },
  });
  const node = gltf.addNode({
    name: 'Camera',
    camera: lens,
    translation: [...translation.values.subarray(0, 3)],
    rotation: [...rotation.values.subarray(0, 4)],
  });
  const zooms = zoom.values.some((value) => value !== yfov);
  return [
    { node, path: 'translation', channel: translation },
    { node, path: 'rotation', channel: rotation },
    ...(zooms ? [{ pointer: `/cameras/${lens}/perspective/yfov`, channel: zoom }] : []),
  ];
}
