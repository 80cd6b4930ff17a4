// The look-ups that the catalog itself is built on. Code outside the catalog takes them from here.
export { readBlobs, sha256Of } from '../../db/blobs.js';
export { textsHeldBy } from '../../db/sql/assets.js';
export { collectionsOfChanges } from '../../db/sql/history.js';
export {
  animationsOfScenes,
  castOfScenes,
  modelsNamed,
  recordsOfScenes,
  sceneFacts,
  textsOfScenes,
} from '../../db/sql/scenes.js';
export {
  collectionsOfModels,
  coStarsOf,
  modelCountsByCollection,
  sceneCountsOfModels,
} from '../../db/sql/searches.js';
export { mapModelsAmong } from '../../db/sql/maps.js';
export { findAsset, SCENE_KIND } from '../assets.js';
export { keysFromRows } from '../camera-rows.js';
export {
  fontsOf,
  formerNameOf,
  limitsOf,
  listCollections,
  removedCollections,
  requireCollection,
  requireGame,
} from '../collections.js';
export { idOf, parseId } from '../ids.js';
export { ownFilesAsPlayed } from '../laid-over.js';
export { mapOf, SPOT_FACT, type StoredMap } from '../map/stored-map.js';
export { layersOf, searchOrderOf } from '../overlay.js';
export { FACE_ANIMATION, STORIES_ANIMATION, UNKNOWN_BLOCK } from '../record-rows.js';
export { unresolvedScenesOf, zonesOf } from '../scripts.js';
export { aliasesOf, creditOf, SCRIPT_COMMANDS } from '../seed.js';
export { describeModels, modelAssetsNamed } from '../stage/describe-model.js';
export { loadModelStage, loadScenery, loadStage } from '../stage/load-stage.js';
export { STAGE_SUBJECTS, stageFile, staticSetFile } from '../stage/stage-file.js';
export { textFileAt, textSourcesOf } from '../text/game-text.js';
export { areasOf } from '../scene-area.js';
