import { InputError } from '../core/input-error.js';
import type { XDocument, XSet } from '../formats/x/document.js';
import { quote } from '../formats/x/names.js';
import type { SplitOptions } from './split-options.js';
import { blocksOf, timelineOf } from './timeline.js';

const MOST_LISTED = 30;

/** `setIndex` counts from 0, and may be left out only where there is just one set. */
export function chooseSet(document: XDocument, setIndex: number | undefined): XSet {
  const sets = requireSets(document);
  const place = { field: ['setIndex'] };
  if (setIndex === undefined && sets.length > 1) {
    const message = `The file has ${sets.length} animation sets. Choose one of ${listSets(sets)}.${hasSetPerObject(sets) ? ' Each set moves different objects, so they are one action. Cut all the sets together.' : ''}`;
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

export type SetChoice = Pick<SplitOptions, 'setIndex' | 'allSets'>;

export function chooseSets(document: XDocument, { setIndex, allSets }: SetChoice): XSet[] {
  if (!allSets) return [chooseSet(document, setIndex)];
  if (setIndex === undefined) return requireSets(document);
  throw new InputError('CONFLICTING_OPTIONS', 'Choose either one set or all sets, not both.', {
    field: ['setIndex'],
  });
}

type SetOfBones = { animations: readonly { bone: string | null }[] };

export function boneOfSeveral(sets: readonly SetOfBones[]): string | undefined {
  const owners = new Map<string, SetOfBones>();
  for (const set of sets) {
    for (const { bone } of set.animations) {
      if (bone === null) continue;
      if ((owners.get(bone) ?? set) !== set) return bone;
      owners.set(bone, set);
    }
  }
  return undefined;
}

/** As Blender exports: the sets are parts of one action, and not actions of their own. */
export function hasSetPerObject(sets: readonly SetOfBones[]): boolean {
  return (
    sets.filter(({ animations }) => animations.length > 0).length > 1 && boneOfSeveral(sets) === undefined
  );
}

/** What someone who has not chosen most likely means: the one action, or else the set with the most keys. */
export function likelySets({ sets }: XDocument): SetChoice {
  if (hasSetPerObject(sets)) return { allSets: true };
  const lengths = sets.map((set) => timelineOf(blocksOf([set])).length);
  return {
    setIndex: lengths.reduce((best, length, index) => (length > (lengths[best] ?? 0) ? index : best), 0),
  };
}
