import { Merger, type Conflict } from '../../scenes/merge/three-way.js';
import type { Collection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import type { PartStep } from './part.js';
import { changesOf, typeOf } from './parts.js';

/** Where the game has changed something that a mod changes too. Side A is the mod, and side B its game today. */
export function gameConflictsOf(db: Db, mod: Collection, parts = changesOf(db, mod)): Conflict[] {
  const merger = new Merger();
  if (mod.base)
    for (const part of parts) if (typeOf(part).settle) typeOf(part).viewOf(db, mod, part, part, merger);
  return merger.conflicts;
}

/** Makes each part that has a conflict anew on today's game. */
export function stepsOfSettling(tx: Db, mod: Collection, merger: Merger): PartStep[] {
  return changesOf(tx, mod)
    .filter((part) => gameConflictsOf(tx, mod, [part]).length > 0)
    .map((before) => ({ kind: 'MERGE', before, after: typeOf(before).settle?.(tx, mod, before, merger) }));
}
