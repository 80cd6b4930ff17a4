import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import type { Conflict } from '../../scenes/merge/three-way.js';
import type { Collection } from './collections.js';

export function gameConflictInWords({ name }: Collection, conflicts: readonly Conflict[]): string {
  const where = shortened(
    conflicts.map(({ id }) => id),
    3,
  ).join('; ');
  return `The game has changed something that the mod "${name}" changes too (${where}).`;
}

/** Until its conflicts with a changed game are settled, nobody can say what a mod should give. */
export function refuseGameConflicts(mod: Collection, conflicts: readonly Conflict[]): void {
  if (conflicts.length > 0) throw new InputError('GAME_CONFLICT', gameConflictInWords(mod, conflicts));
}
