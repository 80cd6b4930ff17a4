import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { Findings } from '../binary/findings.js';
import { TRACK_KIND, type Wad, type WadClip } from './read.js';
import { decodeTrack } from './tracks.js';

/** Values are frame after frame, in metres from the section's offset. */
export interface ClipOutline {
  name: string;
  frameCount: number;
  /** Where its subject or camera is. */
  path: Float32Array | null;
  /** People have a mover. Props, vehicles and lights have none. */
  hasMover: boolean;
  lens: Lens | null;
}

export interface Lens {
  rotations: Float32Array;
  /** Vertical, in degrees. */
  fovs: Float32Array;
  /** The first frame of each shot but the first. */
  cuts: number[];
}

/** What the catalog keeps of a `.wad`: its clips' names, the camera, and each subject's path. */
export interface WadOutline {
  clips: ClipOutline[];
  diagnostics: Diagnostic[];
}

/** Over all the clips that have a path: a hundred subjects for eleven minutes. */
const MOST_FRAMES = 2_000_000;
const FARTHEST = 100_000;

function withoutWildValues(values: Float32Array): Float32Array {
  for (let at = 0; at < values.length; at++) if (!(Math.abs(values[at] as number) < FARTHEST)) values[at] = 0;
  return values;
}

function outlineOfClip({ resource }: Wad, clip: WadClip): Pick<ClipOutline, 'path' | 'hasMover' | 'lens'> {
  const valuesOf = (kind: number, type: number): Float32Array | null => {
    const track = clip.tracks.find((each) => each.kind === kind && each.id === 0 && each.type === type);
    if (!track) return null;
    const values = new Float32Array(decodeTrack(resource, clip, track));
    return withoutWildValues(values);
  };
  const eye = valuesOf(TRACK_KIND.cameraPosition, 0);
  const [rotations, fovs] = eye ? [valuesOf(TRACK_KIND.cameraRotation, 1), valuesOf(TRACK_KIND.fov, 2)] : [];
  if (rotations && fovs) {
    // A mark stands on the last frame of a shot, so one on the clip's last frame starts nothing.
    const marks = [...(valuesOf(TRACK_KIND.cut, 2) ?? [])].slice(0, -1);
    const cuts = marks.flatMap((mark, frame) => (mark > 0 ? [frame + 1] : []));
    return { path: eye, hasMover: false, lens: { rotations, fovs, cuts } };
  }
  const mover = valuesOf(TRACK_KIND.moverPosition, 0);
  return { path: mover ?? valuesOf(TRACK_KIND.bonePosition, 0), hasMover: mover !== null, lens: null };
}

/** A track that cannot be read costs its clip's path, and no more. */
export function outlineOf(wad: Wad): WadOutline {
  if (wad.clips.reduce((sum, { frameCount }) => sum + frameCount, 0) > MOST_FRAMES)
    throw new InputError(
      'TOO_LARGE',
      `Its clips have more than the ${MOST_FRAMES.toLocaleString('en')} frames that a .wad may have.`,
    );
  const findings = new Findings();
  const clips = wad.clips.map((clip): ClipOutline => {
    const { name, frameCount } = clip;
    try {
      return { name, frameCount, ...outlineOfClip(wad, clip) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      findings.add('WARNING', 'CLIP_UNREADABLE', `The clip "${name}" cannot be shown. ${error.message}`);
      return { name, frameCount, path: null, hasMover: false, lens: null };
    }
  });
  return { clips, diagnostics: findings.diagnostics() };
}
