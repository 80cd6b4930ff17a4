import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOf } from '../../formats/records/scope.js';
import { DURATION_TOLERANCE_MS, FRAME_MS, framesLost, frameBoundaries } from '../timeline.js';
import { gta4Parts, type Rule } from './rule.js';

/** DURATION and ANIMRANGE agree with the part's header. */
export const timingMismatch: Rule = {
  code: 'TIMING_MISMATCH',
  *check(scene) {
    for (const part of gta4Parts(scene)) {
      const frames = frameBoundaries(part);
      if (frames.length !== part.sections.length + 1) continue;
      for (const [index, section] of part.sections.entries()) {
        const expected = ((frames[index + 1] ?? 0) - (frames[index] ?? 0) - framesLost(index)) * FRAME_MS;
        for (const { values, at } of rowsOf(section, GTA4.duration)) {
          if (Math.abs(values.ms - expected) <= DURATION_TOLERANCE_MS) continue;
          const message = `The header's frames make this section ${expected.toFixed(2)} ms long. The game may drift out of step with the animation.`;
          yield { severity: 'WARNING', message, role: 'cut', at };
        }
        for (const { values, at } of rowsOf(section, GTA4.animRange)) {
          if (values.from === null || (values.from === frames[0] && values.to === frames.at(-1))) continue;
          const message = `The header's frames run from ${frames[0]} to ${frames.at(-1)}. The game is thought to ignore ANIMRANGE.`;
          yield { severity: 'WARNING', message, role: 'cut', at };
        }
      }
    }
  },
};
