import { InputError } from '../../core/input-error.js';
import { Merger, type Side } from '../../scenes/merge/three-way.js';

/** How the user settles the conflicts of a merge. */
export interface Choices {
  prefer?: Side | null;
  /** By a conflict's id. They count before `prefer`. */
  choices?: readonly { id: string; side: Side }[] | null;
}

export function mergerFor({ prefer, choices }: Choices): Merger {
  const sides = new Map(choices?.map(({ id, side }) => [id, side]));
  return new Merger((id) => sides.get(id) ?? prefer ?? undefined);
}

export const isSettled = ({ conflicts }: Pick<Merger, 'conflicts'>): boolean =>
  conflicts.every(({ choice }) => choice);

/** A choice for a conflict that is gone was made on something else than is there now. */
export function refuseStrayChoices({ choices }: Choices, { conflicts }: Merger): void {
  const ids = new Set(conflicts.map(({ id }) => id));
  const stray = choices?.find(({ id }) => !ids.has(id));
  if (stray)
    throw new InputError(
      'NOT_FOUND',
      `There is no conflict "${stray.id}". One side may have changed since the conflicts were listed, so list them again.`,
      {
        field: ['choices'],
      },
    );
}
