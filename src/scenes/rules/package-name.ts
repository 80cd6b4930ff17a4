import { GAMES } from '../../core/game.js';
import { sameName } from '../records.js';
import type { Rule } from './rule.js';

/** The IFP's package is named as its scene. */
export const packageName: Rule = {
  code: 'PACKAGE_NAME',
  *check({ ifp, name, game }) {
    if (!ifp || sameName(ifp.name, name)) return;
    const fault = `The package inside is named ${JSON.stringify(ifp.name)}, not "${name}".`;
    yield GAMES[game].ifpLoading === 'package'
      ? {
          severity: 'ERROR',
          role: 'ifp',
          message: `${fault} The game will look for the scene's name and crash.`,
        }
      : { severity: 'WARNING', role: 'ifp', message: `${fault} The game may not find its animations.` };
  },
};
