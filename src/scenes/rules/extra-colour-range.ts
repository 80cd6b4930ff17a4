import { GAMES } from '../../core/game.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** An extra colour is one of those in `timecyc.dat`. */
export const extraColourRange: Rule = {
  code: 'EXTRA_COLOUR_RANGE',
  *check(scene) {
    const most = GAMES[scene.game].map?.timecyc.extraColours;
    for (const { values, at } of rowsOfKind(scene, CLASSIC.extracol)) {
      if (!most || (values.colour >= 0 && values.colour <= most)) continue;
      const message = `There is no extra colour ${values.colour} in timecyc.dat. Choose from 1 to ${most}, or 0 for none.`;
      yield { severity: 'WARNING', message, role: 'cut', at, about: String(values.colour) };
    }
  },
};
