import type { Resolvers } from '../../generated/graphql.js';
import { actorResolvers } from './actors.js';
import { animationMutations } from './animation-mutations.js';
import { animationResolvers } from './animations.js';
import { cameraResolvers } from './camera.js';
import { castResolvers } from './cast.js';
import { changeResolvers } from './changes.js';
import { characterResolvers } from './characters.js';
import { classicSceneResolvers } from './classic-scene.js';
import { clipResolvers } from './clips.js';
import { collectionMutations } from './collection-mutations.js';
import { collectionResolvers } from './collections.js';
import { fileResolvers } from './files.js';
import { fontResolvers } from './fonts.js';
import { gltfResolvers } from './gltf.js';
import { gta4Resolvers } from './gta4-scene.js';
import { missionResolvers } from './missions.js';
import { modResolvers } from './mod-mutations.js';
import { pageResolvers } from './pages.js';
import { referenceResolvers } from './reference.js';
import { sceneMutations } from './scene-mutations.js';
import { sceneryResolvers } from './scenery.js';
import { sceneResolvers } from './scenes.js';
import { searchResolvers } from './search.js';
import { soundResolvers } from './sound.js';
import { stageResolvers } from './stage.js';
import { subtitleResolvers } from './subtitles.js';
import { textMutations } from './text-mutations.js';
import { wikiResolvers } from './wiki.js';

export const resolvers: Resolvers[] = [
  collectionResolvers,
  sceneResolvers,
  classicSceneResolvers,
  gta4Resolvers,
  castResolvers,
  missionResolvers,
  characterResolvers,
  wikiResolvers,
  subtitleResolvers,
  fontResolvers,
  cameraResolvers,
  stageResolvers,
  sceneryResolvers,
  soundResolvers,
  animationResolvers,
  fileResolvers,
  searchResolvers,
  referenceResolvers,
  pageResolvers,
  changeResolvers,
  collectionMutations,
  textMutations,
  modResolvers,
  sceneMutations,
  animationMutations,
  clipResolvers,
  gltfResolvers,
  actorResolvers,
];
