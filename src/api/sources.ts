// What the resolvers of each GraphQL type are given. codegen.yml maps them by name.
import type { AnimationFileRow, AnimationSetRow, TrackSummary } from '../catalog/look-ups/animations.js';
import type { RevisionRow } from '../catalog/look-ups/history.js';
import type { SceneRow } from '../catalog/look-ups/scenes.js';
import type { CameraDialect, CameraKeys } from '../formats/camera/document.js';
import type { Vec3 } from '../formats/records/fields.js';
import type { Shot as Span } from '../scenes/camera/shots.js';
import type { Connection } from './connection.js';

export type { Collection } from '../catalog/collections.js';
export type {
  CastAnimation,
  CastRow as CastMember,
  Part,
  Section,
} from '../catalog/look-ups/scene-contents.js';
export type { TextAsset as TextFile } from '../catalog/game-text.js';
export type { SearchRow as SearchHit } from '../catalog/look-ups/search.js';
export type { WordedSubtitle as Subtitle } from '../catalog/look-ups/subtitle-words.js';

export type Scene = SceneRow;
export type AnimationFile = AnimationFileRow;
export type AnimationSet = AnimationSetRow;

export interface Model {
  name: string;
}

export interface AnimationTrack extends TrackSummary {
  index: number;
  set: AnimationSet;
}

export interface AnimationKey {
  tick?: number;
  timeMs: number | null;
  rotation?: Vec3 & { w: number };
  position?: Vec3 | null;
  scale?: Vec3 | null;
  matrix?: number[];
}

export interface Camera {
  keys: CameraKeys;
  dialect: CameraDialect;
}

export interface Shot extends Span {
  camera: Camera;
}

export interface File {
  name: string;
  slot: string;
  size: number;
  sha256: string;
  /** Present only for what a dry run made, which the catalog does not hold. */
  unstored?: Uint8Array;
}

export type Revision = RevisionRow;

export type SceneConnection = Connection<Scene>;
export type ModelConnection = Connection<Model>;
export type AnimationFileConnection = Connection<AnimationFile>;
export type AnimationSetConnection = Connection<AnimationSet>;
export type AnimationKeyConnection = Connection<AnimationKey>;
