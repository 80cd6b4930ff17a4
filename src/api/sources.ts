import type { fitModel } from '../catalog/actions/fit-model.js';
import type { Suggestion } from '../animation/suggest.js';
import type {
  AnimationFileRow,
  AnimationSetRow,
  TrackSummary,
} from '../catalog/contents/look-ups/animations.js';
import type { Change } from '../catalog/contents/look-ups/changes.js';
import type { RevisionRow } from '../catalog/contents/look-ups/history.js';
import type { CastAnimation, CastRow } from '../catalog/contents/look-ups/scene-contents.js';
import type { SceneRow } from '../catalog/contents/look-ups/scenes.js';
import type { StoredMap } from '../catalog/contents/look-ups/index.js';
import type { WordedSubtitle } from '../catalog/contents/look-ups/subtitle-words.js';
import type { ModelFacts } from '../catalog/contents/stage/describe-model.js';
import type { CameraDialect, CameraKeys } from '../formats/camera/document.js';
import type { Vec3 } from '../formats/records/fields.js';
import type { XDocument } from '../formats/x/document.js';
import type { Zone as ZoneBox } from '../formats/zon/read.js';
import type { TimedPose } from '../scenes/camera/path.js';
import type { Shot as Span } from '../scenes/camera/shots.js';
import type { Place as ScenePlace } from '../scenes/place.js';
import type { Spot } from '../stage/set/setting.js';
import type { Stage } from '../stage/stage.js';
import type { Page } from './page.js';

export type { Collection } from '../catalog/contents/collections.js';
export type { CastAnimation, Part, Section } from '../catalog/contents/look-ups/scene-contents.js';
export type { StoredText as TextFile } from '../catalog/contents/text/game-text.js';
export type { SearchRow as SearchHit } from '../catalog/contents/look-ups/search.js';
export type { Change } from '../catalog/contents/look-ups/changes.js';
export type { Compared as TextComparison } from '../catalog/actions/compare.js';

export type { Mission } from '../catalog/contents/look-ups/missions.js';
export type { Character } from '../catalog/contents/look-ups/characters.js';
export type Scene = SceneRow;
export type AnimationFile = AnimationFileRow;
export type AnimationSet = AnimationSetRow;

/** Set for a row of a game's scene that is seen from a mod, whose notes then count. */
export interface SeenFrom {
  seenFrom?: string;
}

export type Subtitle = WordedSubtitle & SeenFrom;

export interface CastMember extends CastRow, SeenFrom {
  /** Set where the index does not hold them: in a scene that a mod inherits, and casts with its own script. */
  played?: CastAnimation[];
}

export type { Placement } from '../stage/set/map.js';
export type GameMap = StoredMap;
export type Scenery = Spot & { map: StoredMap };

export type Place = ScenePlace & { collectionName: string };
export type Zone = ZoneBox & { collectionName: string };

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
  sample: (count: number) => TimedPose[];
}

export interface Still extends Span {
  number: number;
  stage: Stage;
}

export type ModelFile = ModelFacts;

export interface File {
  name: string;
  slot: string;
  size: number;
  sha256: string;
  /** Present for what the catalog does not hold as a file: what a dry run made, or a text that was put together. */
  unstored?: Uint8Array;
  /** Where the server gives such a text. */
  route?: string;
}

export type Revision = RevisionRow;

export type SceneConnection = Page<Scene>;
export type ChangeConnection = Page<Change>;
export type ModelConnection = Page<Model>;
export type AnimationFileConnection = Page<AnimationFile>;
export type AnimationSetConnection = Page<AnimationSet>;
export type AnimationKeyConnection = Page<AnimationKey>;

export type ClipSuggestion = Suggestion & { allSets: boolean; document: XDocument; fileId: string };

type Tried = Awaited<ReturnType<typeof fitModel>>;
export type ModelFit = Tried['fit'] & Pick<Tried, 'drawnIn'>;
