import type { PageKind } from '../page.js';
import { scenePages } from '../scene/page.js';
import { searchPage } from '../search/page.js';
import { charactersPage, characterPages } from '../story/characters.js';
import { missionPages } from '../story/mission.js';
import { missionsPage } from '../story/missions.js';
import { animationFilePages } from './animation-file.js';
import { animationsPage } from './animations.js';
import { collectionPages } from './collection.js';
import { commandsPage } from './commands.js';
import { flagsPage } from './flags.js';
import { homePage } from './home.js';
import { manualPages } from './manual.js';
import { modelPages } from './model.js';
import { modelsPage } from './models.js';
import { scenesPage } from './scenes.js';

/** The live site, the static site and the menu all loop over this. */
export const PAGES: readonly PageKind[] = [
  homePage,
  searchPage,
  scenesPage,
  missionsPage,
  charactersPage,
  modelsPage,
  animationsPage,
  commandsPage,
  flagsPage,
  collectionPages,
  scenePages,
  missionPages,
  characterPages,
  modelPages,
  animationFilePages,
  manualPages,
];
