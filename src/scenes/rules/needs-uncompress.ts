import { GAMES } from '../../core/game.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { largestTranslation } from '../../formats/ifp/keys.js';
import type { IfpAnimation } from '../../formats/ifp/package.js';
import { rowsOfKind, sameName } from '../records.js';
import { fileOf, type Scene } from '../scene.js';
import type { Rule } from './rule.js';

const FARTHEST = 32;
const LONGEST_MS = 546_000;

/** Those that the game would garble on loading. */
export function unlistedAnimations(scene: Scene): IfpAnimation[] {
  const file = fileOf(scene, 'ifp');
  if (GAMES[scene.game].ifpLoading !== 'package' || !scene.cut || !file || scene.ifp?.format !== 'ANPK')
    return [];
  const listed = rowsOfKind(scene, CLASSIC.uncompress).map((row) => row.values.animation);
  return scene.ifp.animations
    .filter(({ name }) => !listed.some((other) => sameName(other, name)))
    .filter((each) => each.durationMs > LONGEST_MS || largestTranslation(file.bytes, each) >= FARTHEST);
}

/** An ANPK animation too far-ranging or too long for the game's 16-bit keys is listed under `uncompress`. */
export const needsUncompress: Rule = {
  code: 'NEEDS_UNCOMPRESS',
  *check(scene) {
    for (const { name, durationMs } of unlistedAnimations(scene)) {
      const excess =
        durationMs > LONGEST_MS ? `lasts over ${LONGEST_MS / 1000} s` : `moves ${FARTHEST} units or more`;
      const message = `"${name}" ${excess} and is not listed under uncompress. The game will squeeze it into 16 bits and garble it.`;
      yield { severity: 'WARNING', message, role: 'ifp', about: name };
    }
  },
};
