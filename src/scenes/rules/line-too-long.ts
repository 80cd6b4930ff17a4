import { OVERWRITES_MEMORY, type Rule } from './rule.js';

const LONGEST_CUT_LINE = 1023;
const LONGEST_CAMERA_LINE = 511;

/** Every line fits the game's buffer. */
export const lineTooLong: Rule = {
  code: 'LINE_TOO_LONG',
  *check(scene) {
    if (scene.format === 'gta4') return;
    for (const [at, { text }] of scene.cut?.file.lines.entries() ?? []) {
      if (text.length <= LONGEST_CUT_LINE) continue;
      const message = `The line has ${text.length} characters; the limit is ${LONGEST_CUT_LINE}. ${OVERWRITES_MEMORY}`;
      yield { severity: 'ERROR', message, role: 'cut', at, about: 'cut' };
    }
    if (scene.camera?.dialect !== 'lines') return;
    for (const [at, { text, eol }] of scene.camera.file.lines.entries()) {
      if (text.length + eol.length <= LONGEST_CAMERA_LINE) continue;
      const message = `The line takes more than ${LONGEST_CAMERA_LINE} bytes, counting its line break. The game will read the rest as another line.`;
      yield { severity: 'ERROR', message, role: 'dat', at, about: 'dat' };
    }
  },
};
