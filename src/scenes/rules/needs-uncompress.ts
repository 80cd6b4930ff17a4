import { GAMES } from '../../core/game.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { largestTranslation } from '../../formats/ifp/keys.js';
import { rowsOfKind, sameName } from '../records.js';
import { fileOf } from '../scene.js';
import type { Rule } from './rule.js';

const FARTHEST = 32;
const LONGEST_MS = 546_000;

/** An ANPK animation too far-ranging or too long for the game's 16-bit keys is listed under `uncompress`. */
export const needsUncompress: Rule = {
  code: 'NEEDS_UNCOMPRESS',
  *check(scene) {
    const file = fileOf(scene, 'ifp');
    if (GAMES[scene.game].ifpLoading !== 'package' || !scene.cut || !file || scene.ifp?.format !== 'ANPK')
      return;
    const listed = rowsOfKind(scene, CLASSIC.uncompress).map((row) => row.values.animation);
    for (const animation of scene.ifp.animations) {
      const { name, durationMs } = animation;
      if (listed.some((other) => sameName(other, name))) continue;
      const tooLong = durationMs > LONGEST_MS;
      if (!tooLong && largestTranslation(file.bytes, animation) < FARTHEST) continue;
      const excess = tooLong ? `lasts over ${LONGEST_MS / 1000} s` : `moves ${FARTHEST} units or more`;
      const message = `"${name}" ${excess} and is not listed under uncompress. The game will squeeze it into 16 bits and garble it.`;
      yield { severity: 'WARNING', message, role: 'ifp', about: name };
    }
  },
};
