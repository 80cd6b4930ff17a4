import { hasSetPerObject, type SetChoice } from '../animation/choose-set.js';
import { InputError } from '../core/input-error.js';
import type { XDocument } from '../formats/x/document.js';

/** What `--set` names. */
export function chosenSets({ sets }: XDocument, choice: string | undefined): SetChoice {
  if (choice?.toLowerCase() === 'all') return { allSets: true };
  if (sets.length === 0 || (choice === undefined && sets.length === 1)) return {};
  const setIndex = sets.findIndex(
    ({ name }, index) =>
      choice !== undefined && (choice === String(index) || choice.toLowerCase() === name?.toLowerCase()),
  );
  if (setIndex >= 0) return { setIndex };
  const choices = sets.map(({ name }, index) => `${index} (${name ?? 'unnamed'})`).join(', ');
  const fault = choice === undefined ? `It has ${sets.length} animation sets.` : `It has no set "${choice}".`;
  const advice = hasSetPerObject(sets)
    ? ' Each set moves different objects, so they are one action. Use --set all.'
    : '';
  throw new InputError(
    'NOT_FOUND',
    `${fault} Give --set one of: ${choices}; or "all" to cut them together.${advice}`,
  );
}
