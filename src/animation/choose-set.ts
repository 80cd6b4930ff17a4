import { InputError } from '../core/input-error.js';
import type { XDocument, XSet } from '../formats/x/document.js';
import { quote } from '../formats/x/names.js';

const MOST_LISTED = 30;

/** `setIndex` counts from 0, and may be left out only where there is just one set. */
export function chooseSet(document: XDocument, setIndex: number | undefined): XSet {
  const sets = requireSets(document);
  const place = { field: ['setIndex'] };
  if (setIndex === undefined && sets.length > 1) {
    const message = `The file has ${sets.length} animation sets. Choose one of ${listSets(sets)}.`;
    throw new InputError('SET_REQUIRED', message, place);
  }
  const set = sets[setIndex ?? 0];
  if (set) return set;
  throw new InputError(
    'SET_NOT_FOUND',
    `There is no set ${setIndex}. The file has ${listSets(sets)}.`,
    place,
  );
}

export function requireSets({ sets, layout }: XDocument): XSet[] {
  if (sets.length > 0) return sets;
  const note =
    layout.compressedSets.length > 0 ? ', only a CompressedAnimationSet, which cannot be edited' : '';
  throw new InputError('SET_NOT_FOUND', `The file has no animation set${note}.`);
}

function listSets(sets: readonly XSet[]): string {
  const listed = sets.slice(0, MOST_LISTED).map(({ name }, index) => `${index} ${quote(name)}`);
  return listed.join(', ') + (sets.length > MOST_LISTED ? `, and so on up to ${sets.length - 1}` : '');
}
