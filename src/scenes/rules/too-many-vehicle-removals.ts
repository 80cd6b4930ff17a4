import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** No vehicle loses more parts in a section than the game has room for. */
export const tooManyVehicleRemovals: Rule = {
  code: 'TOO_MANY_VEHICLE_REMOVALS',
  *check(scene, { limits: { removalsPerVehicle = Infinity } }) {
    const counts = new Map<string, number>();
    for (const { part, section, values, at } of rowsOfKind(scene, GTA4.vehicleRemoval)) {
      const key = `${part} ${section} ${values.subject}`;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      if (count <= removalsPerVehicle) continue;
      const message = `This is removal ${count} for one vehicle; the wiki gives the game's limit as ${removalsPerVehicle}.`;
      yield { severity: 'STRICT', message, role: 'cut', at };
    }
  },
};
