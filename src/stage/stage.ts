import type { AnimationClip, Channel, Model } from '../animation/model/model.js';
import type { Game } from '../core/game.js';
import type { CameraDialect, CameraKeys } from '../formats/camera/document.js';
import type { Vec3 } from '../formats/records/fields.js';
import type { WadOutline } from '../formats/wad/outline.js';
import type { Shot } from '../scenes/camera/shots.js';
import type { CastMember } from '../scenes/cast.js';
import type { Span } from '../scenes/timeline.js';
import type { EffectFiles, StageEffects } from './set/effects.js';
import type { Setting } from './set/setting.js';

/** What a scene looks like, in any game. Places are in the world, Z up, and times on the scene's clock. */
export interface Stage {
  name: string;
  /** Null for a model on its own, such as a `.x` file. */
  game: Game | null;
  /** The scene's length or, where that is unknown, the end of its last subtitle. */
  durationMs: number;
  /** The scene's offset; in GTA IV, its first section's. */
  origin: Vec3;
  camera: StageCamera;
  actors: Actor[];
  gaps: Gap[];
  /** These two need the game's map. */
  setting?: Setting;
  effects?: StageEffects;
  /** Only in what a player loads. */
  captions?: Caption[];
  /** Only for a `.x` file: the image files that were imported with it, which its page decodes. */
  images?: { name: string; bytes: Uint8Array }[];
}

export interface Caption extends Span {
  key: string;
  words: Map<string, string>;
}

/** A section's camera in GTA IV, which has a value for every frame. */
export interface BakedSection extends Span {
  origin: Vec3;
  shots: Shot[];
  position: Channel;
  rotation: Channel;
  verticalFov: Channel;
}

/** A camera as plain data. */
export type CameraSource =
  | { keys: CameraKeys; dialect: CameraDialect; offset: Vec3 }
  | { sections: BakedSection[]; durationMs: number };

export interface StageCamera {
  source: CameraSource | null;
  shots: Shot[];
  /** Null where there is no camera. Outside the scene, the view at its nearer end. */
  viewAt(timeMs: number): View | null;
}

export interface View {
  position: Vec3;
  forward: Vec3;
  up: Vec3;
  /** In degrees, on a screen of `ASPECT`. */
  verticalFov: number;
  /** The point looked at. GTA IV's cameras have none. */
  target: Vec3 | null;
}

export const ASPECT = 16 / 9;

/** A cast member. One with neither a model nor an animation has no place on the stage, and is a gap instead. */
export interface Actor {
  part: number;
  /** Among the cast of its part. */
  index: number;
  /** The name of its model, in lower case. */
  name: string;
  /** Its own model, or what stands in for that: a figure or a box moved by the IFP, or GTA IV's marker. */
  look: 'MODEL' | 'FIGURE' | 'BOX' | 'MARKER';
  /** As `#rrggbb`. Its stand-in and its label have this colour. */
  colour: string;
  model: Model;
  takes: Take[];
  /** Its origin is then this bone of another actor, and no longer its take's. -1 is that actor's origin. */
  attachment: { actor: number; bone: number } | null;
}

/** A stretch in which an actor is on the stage. Where several cover one moment, the first is what is seen. */
export interface Take extends Span {
  /** Null for an actor that stands still. */
  clip: AnimationClip | null;
  origin: Vec3;
}

/** Something that the stage cannot show, or shows by a stand-in. */
export interface Gap {
  kind:
    'CAMERA' | 'ANIMATION' | 'MODEL' | 'TEXTURE' | 'WAD' | 'CLIP' | 'OBJECT' | 'EFFECT' | 'FILE' | 'LIMIT';
  /** The file, model, animation, effect or texture. For a FILE, a sentence that says what is wrong with it. */
  name: string;
}

/** What a scene's own files do not hold. */
export interface StageSources {
  /** Both take names in lower case, with no extension. */
  modelOf?: (name: string) => Model | undefined;
  wadOf?: (name: string) => WadOutline | undefined;
  /** For a scene with no `.cut`, whose cast and offset are in the game's scripts. */
  cast?: CastMember[];
  offset?: Vec3;
  effects?: EffectFiles;
  setting?: Setting;
  /** What was wrong with those sources. */
  gaps?: Gap[];
}
