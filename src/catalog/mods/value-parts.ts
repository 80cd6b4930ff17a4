import { valueSubjectOf } from '../../render/value-edits.js';
import type { Difference } from '../../scenes/compare/difference.js';
import { findAsset, SCENE_KIND } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import { notesWhere } from '../db/sql/history.js';
import type { Db } from '../db/store.js';
import { settingsOf, setValue, type Field } from '../history/values.js';
import { kindOfDifference, type PartType, type ValuePart } from './part.js';

export function valuePartOf(field: Field, name: string, value: string | null): ValuePart | undefined {
  return value === null ? undefined : { type: 'value', name, field, value };
}

function settingsIn(_: Db, collection: Collection): ValuePart[] {
  return (['FONT', 'LIMIT'] as const).flatMap((field) =>
    [...settingsOf(collection, field)].flatMap(([name, value]) => valuePartOf(field, name, value) ?? []),
  );
}

/** Font maps, raised limits, and a mod's own notes. A game's notes are no change to the game. */
export const valueParts: PartType<ValuePart, string | null> = {
  heldBy: (db, collection) => [
    ...settingsIn(db, collection),
    ...(collection.base ? notesWhere(db, [['scope = ?', collection.name]]) : []).flatMap(
      ({ field, subject, value }) => valuePartOf(field as Field, subject, value) ?? [],
    ),
  ],

  editedIn: settingsIn,

  signatureOf: (_db, _collection, { value }) => `= ${value}`,

  viewOf: (_db, _collection, part) => part?.value ?? null,

  asMade: (_db, _collection, { value }) => [null, value],

  compare(_, { field, name: subject }, before, after) {
    if (before === after) return null;
    const differences: Difference[] = [{ record: 'value', field, subject, before, after }];
    return {
      name: valueSubjectOf({ field, subject }),
      kind: kindOfDifference(before !== null, after !== null),
      differences,
      diff: '',
    };
  },

  merge(_tx, _collection, merger, sides, { field, name: subject }) {
    const { base, a, b } = sides;
    // A mod works under a higher limit too.
    if (field === 'LIMIT' && !base && a && b) return Number(a.value) < Number(b.value) ? b : a;
    merger.within = field === 'FONT' ? 'fonts' : field === 'LIMIT' ? 'limits' : 'notes';
    const name = merger.within === 'notes' ? valueSubjectOf({ field, subject }) : subject;
    return merger.settle(name, sides, ({ value }) => value);
  },

  store(tx, collection, { after }, { field, name }) {
    setValue(tx, collection, field, name, after?.value ?? null);
    // A name that a mod lists is a scene of the mod.
    if (field === 'LISTED' && !findAsset(tx, collection.name, SCENE_KIND, name)?.revision)
      setValue(tx, collection, 'ENTRY', name, after?.value ?? null);
    return undefined;
  },
};
