import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** A VEHICLE_DETAILS row has its dirt level. */
export const vehicleDetailsShort: Rule = {
  code: 'VEHICLE_DETAILS_SHORT',
  *check(scene) {
    for (const { values, at } of rowsOfKind(scene, GTA4.vehicleDetails)) {
      if (values.dirt !== null) continue;
      const message = 'This row has 5 of its 6 values. The game probably keeps its default dirt level.';
      yield { severity: 'STRICT', message, role: 'cut', at };
    }
  },
};
