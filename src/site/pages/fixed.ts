import type { RunQuery } from '../../api/run-query.js';
import type { Page } from '../page.js';
import { paths } from '../paths.js';
import { animationsPage } from './animations.js';
import { commandsPage } from './commands.js';
import { flagsPage } from './flags.js';
import { homePage } from './home.js';
import { modelsPage } from './models.js';
import { scenesPage } from './scenes.js';

/** The pages that every site has, by path. */
export const FIXED_PAGES = new Map<string, (query: RunQuery) => Promise<Page>>([
  [paths.home, homePage],
  [paths.scenes, scenesPage],
  [paths.models, modelsPage],
  [paths.animations, animationsPage],
  [paths.commands, commandsPage],
  [paths.flags, flagsPage],
]);
