import type { Object3D, Vector3 } from 'three';
import type { MapRecord } from '../../src/core/game-maps.js';
import type { Light } from '../../src/formats/map/timecyc.js';
import type { Removal } from '../../src/scenes/set.js';
import type { Scenery } from '../../src/stage/set/scenery.js';
import type { Stage, View } from '../../src/stage/stage.js';

/** A scene's set as it is to be shown. */
export interface SetLook {
  scenery: Scenery;
  record: MapRecord;
  light: Light;
  hour: number;
  removals: Removal[];
}

/** What is about to be drawn. Places are in the scene's own coordinates: Z up, before the offset. */
export interface Moment {
  stage: Stage;
  timeMs: number;
  /** Undefined where the scene plays on the empty grid. */
  look: SetLook | undefined;
  /** That of the scene's camera, if it has one now. */
  view: View | null;
  isLens: boolean;
  eye: Vector3;
  /** The spot of ground that the shot is about. */
  focus: Vector3;
  /** A power of ten, for a model that is not in metres. */
  scale: number;
}

/** A part of the picture, such as the cast. Each comes, goes and is replaced without the others. */
export interface Part extends Object3D {
  arrange(moment: Moment): void;
}
