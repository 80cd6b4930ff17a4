import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOfKind } from '../records.js';
import { warnOnce, type Rule } from './rule.js';

/** Draw distances stand in time order. */
export const drawDistanceOrder: Rule = {
  code: 'DRAW_DISTANCE_ORDER',
  inStockScenes: true,
  check(scene) {
    const rows = rowsOfKind(scene, GTA4.drawDistance);
    const early = rows.filter(({ values }, index) => values.timeMs < (rows[index - 1]?.values.timeMs ?? 0));
    return warnOnce(
      early,
      (count) =>
        `This draw distance is earlier than the one above${count}. The game's own scenes do the same.`,
    );
  },
};
