import { requireCollectionName, stockGameOf, X_COLLECTION } from '../../core/collection-names.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { ValueField } from '../../generated/prisma/enums.js';
import { requireRaisable } from '../../scenes/game-limits.js';
import { SCENE_KIND } from '../contents/assets.js';
import {
  findCollection,
  formerNameOf,
  refuseOtherGame,
  removedCollections,
  requireCollection,
  type Collection,
} from '../contents/collections.js';
import { assetsOfCollection } from '../db/sql/assets.js';
import { deleteUnusedBlobs } from '../db/sql/blobs.js';
import { awaitGame, renameCollection, renameNoteScope, renameValueScope } from '../db/sql/collections.js';
import { deleteEmptyChanges } from '../db/sql/history.js';
import { markAssetsStale, markStale } from '../db/sql/indexing.js';
import type { Db, Store } from '../db/store.js';
import { indexing } from '../history/indexing/indexer.js';
import { dependentsOf } from '../history/indexing/refresh.js';
import { ensureMod } from '../history/new-collections.js';
import { transact, type Numbered, type Tx } from '../history/transact.js';
import { recordValueEdit, settingsOf, setValue } from '../history/values.js';

export interface CollectionResult extends Numbered {
  collection: Collection | null;
  warnings?: Diagnostic[];
}

/** Gives a collection another name. All that names it follows, but a game's notes, which outlive its files. */
function rename(
  tx: Db,
  { name, base }: Collection,
  newName: string,
  fields: Pick<Collection, 'base' | 'removedAt'>,
): void {
  renameCollection(tx, newName, fields.base, fields.removedAt, name);
  renameValueScope(
    tx,
    newName,
    name,
    base ? Object.values(ValueField) : ['FONT', 'LIMIT', 'ENTRY', 'COLLECTION'],
  );
  if (base) renameNoteScope(tx, newName, name);
}

/** Puts a collection out of sight, and leaves its name free. */
export function removeIn(tx: Tx, name: string): void {
  const collection = requireCollection(tx, name);
  const taken = new Set(removedCollections(tx).map((removed) => removed.name));
  let number = 1;
  while (taken.has(`${collection.name}~${number}`)) number++;
  const dependents = dependentsOf(tx, collection);

  recordValueEdit(tx, collection, { field: 'COLLECTION', subject: '', before: collection.name, after: null });
  const id = `${collection.name}~${number}`;
  rename(tx, collection, id, { base: collection.base, removedAt: new Date().toISOString() });
  indexing(tx, (indexer) => assetsOfCollection(tx, id).forEach((asset) => indexer.reindex(asset)));
  markStale.all(tx, dependents);
}

/** Brings back the collection last removed under a name, or the one with this very id. */
export function restoreIn(tx: Tx, wanted: string, newName?: string | null): Collection {
  const removed = removedCollections(tx);
  const collection = removed.find(({ name }) => [name, formerNameOf(name)].includes(wanted.toLowerCase()));
  if (!collection) {
    const names = [...new Set(removed.map(({ name }) => formerNameOf(name)))].join(', ') || 'none';
    throw new InputError(
      'NOT_FOUND',
      `No game or mod "${wanted}" was removed. These can be restored: ${names}.`,
      {
        field: ['collection'],
      },
    );
  }
  const [former, { game }] = [formerNameOf(collection.name), collection];
  const name = requireCollectionName(newName ?? former);
  if (findCollection(tx, name))
    throw new InputError(
      'NAME_TAKEN',
      `Another game or mod is now called "${name}". Restore the old one under another name.`,
      {
        field: ['name'],
      },
    );
  if (game) refuseOtherGame(name, stockGameOf(name), game);

  // Under another name, a game's own files can only be a mod of it.
  const base = stockGameOf(name)
    ? null
    : (collection.base ?? (name !== former && stockGameOf(former) ? former : null));
  rename(tx, collection, name, { base, removedAt: null });
  if (base && !collection.base) awaitGame(tx, name);
  const restored = requireCollection(tx, name);
  recordValueEdit(tx, restored, { field: 'COLLECTION', subject: '', before: null, after: name });
  markAssetsStale(
    tx,
    assetsOfCollection(tx, name).map(({ id }) => id),
  );
  markStale.all(tx, dependentsOf(tx, restored));
  for (const dependent of dependentsOf(tx, restored)) tx.change.staleMaps.add(dependent);
  return restored;
}

export function removeCollection(store: Store, name: string): Promise<CollectionResult> {
  return transact(store, 'collectionRemove', {}, (tx) => (removeIn(tx, name), { collection: null }));
}

export function restoreCollection(
  store: Store,
  name: string,
  newName?: string | null,
): Promise<CollectionResult> {
  return transact(store, 'collectionRestore', {}, (tx) => ({ collection: restoreIn(tx, name, newName) }));
}

export function createMod(
  store: Store,
  name: string,
  game: string | null | undefined,
): Promise<CollectionResult> {
  return transact(store, 'collectionCreate', {}, (tx) => {
    if (findCollection(tx, name))
      throw new InputError('NAME_TAKEN', `There is a game or mod "${name}" already.`, { field: ['name'] });
    if (stockGameOf(name.toLowerCase()) || name.toLowerCase() === X_COLLECTION)
      throw new InputError('NAME_TAKEN', `The name "${name}" is kept for imported files. Choose another.`, {
        field: ['name'],
      });
    const collection = ensureMod(tx, name, game);
    recordValueEdit(tx, collection, {
      field: 'COLLECTION',
      subject: 'created',
      before: null,
      after: collection.name,
    });
    return { collection };
  });
}

/** Limits left out return to the game's own. */
export function setLimits(
  store: Store,
  name: string,
  raised: readonly { name: string; value: number }[],
): Promise<CollectionResult> {
  return transact(store, 'collectionLimitsSet', {}, (tx) => {
    const collection = requireCollection(tx, name);
    const { game } = collection;
    if (!game) throw new InputError('WRONG_GAME', `"${name}" holds .x files, which have no game limits.`);
    raised.forEach((limit, index) =>
      locatingErrors({ field: ['limits', String(index)] }, () =>
        requireRaisable([game], limit.name, limit.value),
      ),
    );
    const wanted = new Map(raised.map((limit) => [limit.name, String(limit.value)]));
    for (const limit of new Set([...settingsOf(collection, 'LIMIT').keys(), ...wanted.keys()]))
      setValue(tx, collection, 'LIMIT', limit, wanted.get(limit) ?? null);
    return { collection: requireCollection(tx, name) };
  });
}

/** Removes a collection with its history, for good. Its files' bytes go too, unless another has them. */
export async function eraseCollection(tx: Db, { name, game, demo }: Collection): Promise<void> {
  const { prisma } = tx;
  const namesWhere = async (collectionName: string | { not: string }): Promise<string[]> =>
    (
      await prisma.asset.findMany({ where: { collectionName, kind: SCENE_KIND }, select: { name: true } })
    ).map((asset) => asset.name);
  // The demo's descriptions go with it, unless a scene elsewhere has the same name.
  const elsewhere = new Set(demo ? await namesWhere({ not: name }) : []);
  const described = demo ? (await namesWhere(name)).filter((own) => !elsewhere.has(own)) : [];
  const where = { OR: [{ scope: name }, { scope: game ?? '', subject: { in: described } }] };
  await prisma.note.deleteMany({ where });
  await prisma.valueEdit.deleteMany({ where });
  await prisma.collection.delete({ where: { name } });
  deleteEmptyChanges(tx);
  await prisma.model.deleteMany({ where: { cast: { none: {} } } });
  deleteUnusedBlobs(tx);
}
