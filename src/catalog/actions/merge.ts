import { requireCollectionName } from '../../core/collection-names.js';
import { InputError } from '../../core/input-error.js';
import type { Conflict, Merger } from '../../scenes/merge/three-way.js';
import {
  findCollection,
  gameCollectionOf,
  requireCollection,
  type Collection,
} from '../contents/collections.js';
import { refuseGameConflicts } from '../contents/game-conflict.js';
import { changedBy } from '../contents/look-ups/changes.js';
import type { Db, Store } from '../db/store.js';
import { changeReportOf, type ChangeReport, type Outcome } from '../history/commit.js';
import { ensureCollection, gameNamed } from '../history/new-collections.js';
import { RollBack, transact, type Guard, type Numbered, type Tx } from '../history/transact.js';
import { isSettled, mergerFor, refuseStrayChoices, type Choices } from '../mods/choices.js';
import { gameConflictsOf, stepsOfSettling } from '../mods/game-conflicts.js';
import { stepsOfMerge } from '../mods/merge-mods.js';
import { changesOf, storeParts } from '../mods/parts.js';

export interface MergeRequest extends Guard, Choices {
  a: string;
  b: string;
  /** A new or empty mod, or one of the two. */
  into: string;
}

export interface MergeReport extends ChangeReport {
  /** All of them. If any has no choice, nothing was stored. */
  conflicts: Conflict[];
}

function requireMod(db: Db, name: string): Collection {
  const collection = requireCollection(db, name);
  if (collection.base) return collection;
  throw new InputError('NOT_A_MOD', `"${collection.name}" is not a mod.`);
}

function openMerge(tx: Db, request: MergeRequest): Record<'a' | 'b' | 'into', Collection> {
  const [a, b] = [requireMod(tx, request.a), requireMod(tx, request.b)];
  if (a.base !== b.base)
    throw new InputError(
      'WRONG_GAME',
      `"${a.name}" is a mod of "${a.base}", and "${b.name}" of "${b.base}". Only mods of the same game can be merged.`,
    );
  const game = findCollection(tx, gameCollectionOf(a));
  if (!game)
    throw new InputError(
      'FILE_MISSING',
      `A merge needs the game that both mods were made for. Import it into "${a.base}" first.`,
    );
  for (const mod of [a, b]) refuseGameConflicts(mod, gameConflictsOf(tx, mod));

  const into = ensureCollection(tx, requireCollectionName(request.into), gameNamed(tx, game.name));
  if (into.base !== game.name || !([a.name, b.name].includes(into.name) || changesOf(tx, into).length === 0))
    throw new InputError(
      'NAME_TAKEN',
      `"${into.name}" has files of its own. Merge into a new mod, or into "${a.name}" or "${b.name}".`,
      { field: ['into'] },
    );
  return { a, b, into };
}

/** With a conflict that has no choice, nothing is stored. */
function reportOfMerge(tx: Tx, choices: Choices, merger: Merger, store: () => Outcome[]): MergeReport {
  const { conflicts } = merger;
  refuseStrayChoices(choices, merger);
  if (!isSettled(merger)) throw new RollBack({ changed: [], warnings: [], conflicts });
  const { warnings } = changeReportOf(store(), merger.warnings);
  return { changed: tx.change.number === null ? [] : changedBy(tx, tx.change.number), warnings, conflicts };
}

/** Merges two mods against their game. */
export function mergeMods(store: Store, request: MergeRequest): Promise<MergeReport & Numbered> {
  return transact(store, 'merge', request, (tx) => {
    const { a, b, into } = openMerge(tx, request);
    tx.change.summary = `merge of ${a.name} and ${b.name}`;
    const merger = mergerFor(request);
    const steps = stepsOfMerge(tx, merger, a, b, into);
    return reportOfMerge(tx, request, merger, () => storeParts(tx, into, steps));
  });
}

/** Settles a mod's conflicts with its changed game. The mod is side A, and the game side B. */
export function settleMod(
  store: Store,
  name: string,
  request: Guard & Choices,
): Promise<MergeReport & Numbered> {
  return transact(store, 'collectionSettle', request, (tx) => {
    const mod = requireMod(tx, name);
    const merger = mergerFor(request);
    const steps = stepsOfSettling(tx, mod, merger);
    return reportOfMerge(tx, request, merger, () => storeParts(tx, mod, steps));
  });
}
