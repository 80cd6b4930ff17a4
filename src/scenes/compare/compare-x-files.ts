import type { XDocument } from '../../formats/x/document.js';
import { sidesOf, type Difference } from './difference.js';
import { pairBy } from './pairing.js';

/** The animation sets that came or went, and the tick rate. */
export function compareXFiles(before: XDocument, after: XDocument): Difference[] {
  const sets = sidesOf(
    pairBy(before.sets, after.sets, (set) => set.name ?? ''),
    ({ name }) => ({ name: name ?? null }),
    () => false,
  ).map((sides): Difference => ({ record: 'animationSet', ...sides }));
  const [was = null, is = null] = [before.declaredRates.at(-1), after.declaredRates.at(-1)];
  return was === is ? sets : [...sets, { record: 'tickRate', before: was, after: is }];
}
