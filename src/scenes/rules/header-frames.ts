import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOf } from '../../formats/records/scope.js';
import { frameBoundaries } from '../timeline.js';
import { gta4Parts, type Rule } from './rule.js';

/** A part's header has ascending frames, one more than it has sections. */
export const headerFrames: Rule = {
  code: 'HEADER_FRAMES',
  *check(scene) {
    for (const part of gta4Parts(scene).filter((part) => part.sections.length > 0)) {
      const frames = frameBoundaries(part);
      const needed = part.sections.length + 1;
      const ascends = frames.every((frame, index) => frame > (frames[index - 1] ?? -Infinity));
      if (ascends && frames.length === needed) continue;
      const found = frames.length > 0 ? `"${frames.slice(0, 20).join(' ')}"` : 'none';
      const message = `This part's CUTSCENE_HEADER needs ${needed} ascending frame numbers, and has ${found}. The game cannot place its sections.`;
      yield {
        severity: 'ERROR',
        message,
        role: 'cut',
        at: rowsOf(part, GTA4.header).at(-1)?.at ?? part.open,
      };
    }
  },
};
