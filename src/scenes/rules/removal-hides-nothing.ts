import { namesNear } from '../../core/near-names.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { rowsOfKind } from '../records.js';
import { hides, levelDistance, type Placed, type Removal } from '../set.js';
import type { Rule } from './rule.js';

const [SEARCH_REACH, MOST_NAMES] = [100, 5];

function hintFor({ model, position }: Removal, around: Placed[]): string {
  const nearest = around.toSorted((a, b) => levelDistance(position, a) - levelDistance(position, b));
  const same = nearest.find((placed) => placed.model.name === model.toLowerCase());
  if (same) return ` The nearest one stands at ${same.position.map((value) => value.toFixed(2)).join(',')}.`;
  const names = [...new Set(nearest.map((placed) => placed.model.name))];
  const near = [...new Set([...namesNear(model, names), ...names])].slice(0, MOST_NAMES);
  return near.length > 0 ? ` Near names: ${near.join(', ')}.` : '';
}

/** Every `remove` row hides an object of the map, where there is one. */
export const removalHidesNothing: Rule = {
  code: 'REMOVE_HIDES_NOTHING',
  *check(scene, { map }) {
    if (!map?.size) return;
    for (const { values, at } of rowsOfKind(scene, CLASSIC.remove)) {
      const { x, y, z } = values.position;
      const around = map.around([[x, y, z]], SEARCH_REACH);
      if (around.some((placed) => hides(values, placed))) continue;
      const message = `The map has no "${values.model}" within 1.5 units of this place, so this hides nothing unless a script puts one there.${hintFor(values, around)}`;
      yield { severity: 'WARNING', message, role: 'cut', at, about: values.model };
    }
  },
};
