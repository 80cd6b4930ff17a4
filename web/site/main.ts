import './styles/index.css';
import { all } from './dom.js';
import { enhanceCopyButton } from './copy-button.js';
import { enhanceLanguageFold } from './language.js';
import { enhanceModel } from './model.js';
import { enhanceMotionPlot } from './motion-plot.js';
import { enhanceSceneList } from './scene-list.js';
import { enhanceStage } from './scene/scene-player.js';
import { enhanceSearch } from './search.js';
import { enhanceTryModel } from './try-model.js';

const ENHANCEMENTS: Record<string, (element: HTMLElement) => void> = {
  '[data-copy]': enhanceCopyButton,
  '[data-language]': enhanceLanguageFold,
  '[data-motion]': enhanceMotionPlot,
  '[data-scene-list]': enhanceSceneList,
  '[data-search-results]': enhanceSearch,
  '[data-player]': enhanceStage,
  '[data-model]': enhanceModel,
  '[data-try-model]': enhanceTryModel,
};

// Set before the first paint, so that the controls do not push the page about as they appear.
document.documentElement.classList.add('scripted');

document.addEventListener('DOMContentLoaded', () => {
  for (const [selector, enhance] of Object.entries(ENHANCEMENTS)) all(document, selector).forEach(enhance);
});
