import { subtitlesOf } from '../subtitles.js';
import { partSpans } from '../timeline.js';
import { warnOnce, type Rule } from './rule.js';

/** A subtitle ends within its scene, or its part in GTA IV. */
export const subtitlePastEnd: Rule = {
  code: 'SUBTITLE_PAST_END',
  inStockScenes: true,
  check(scene) {
    // The rule for the waits of a script speaks for its lines.
    if (!scene.cut) return [];
    const spans = partSpans(scene);
    const late = subtitlesOf(scene).filter(
      ({ part, startMs, durationMs }) =>
        startMs + durationMs > Math.ceil(spans[part]?.durationMs ?? Infinity),
    );
    const whole = scene.format === 'gta4' ? 'its part' : 'the scene';
    return warnOnce(
      late,
      (count) => `This subtitle runs past the end of ${whole}${count}. The game will not show all of it.`,
    );
  },
};
