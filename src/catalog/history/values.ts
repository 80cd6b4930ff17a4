// Notes, font maps, raised limits and listed names: what has a history, but is no file.
import { glyphsOf } from '../../formats/gxt/font-map.js';
import type { ValueField } from '../../generated/prisma/enums.js';
import type { ValueDifference } from '../../scenes/compare/difference.js';
import { findAsset, SCENE_KIND } from '../contents/assets.js';
import { fontsOf, raisedLimitsOf, requireCollection, type Collection } from '../contents/collections.js';
import { isSceneField, scopeOf } from '../contents/look-ups/notes.js';
import { setListed } from '../db/sql/assets.js';
import { setCollectionSettings } from '../db/sql/collections.js';
import { deleteNote, notesWhere } from '../db/sql/history.js';
import { markStale } from '../db/sql/indexing.js';
import { insertRows } from '../db/sql/insert-rows.js';
import type { Db } from '../db/store.js';
import { dependentsOf } from './indexing/refresh.js';
import { ensureAsset } from './revisions.js';
import type { Tx } from './transact.js';

type Setting = 'FONT' | 'LIMIT';

/** All but the collection itself, which `actions/collections.ts` removes and restores. */
export type Field = Exclude<ValueField, 'COLLECTION'>;

const isSetting = (field: ValueField): field is Setting => field === 'FONT' || field === 'LIMIT';

export function scopeOfValue(collection: Collection, field: ValueField): string {
  return isSetting(field) || field === 'ENTRY' || field === 'COLLECTION'
    ? collection.name
    : scopeOf(collection, field);
}

export function settingsOf(collection: Collection, field: Setting): Map<string, string> {
  const settings = field === 'FONT' ? fontsOf(collection) : raisedLimitsOf(collection);
  return new Map(Object.entries(settings).map(([subject, value]) => [subject, String(value)]));
}

/** What this very collection stores, and not what it takes from its game. */
export function ownValueOf(db: Db, collection: Collection, field: Field, subject: string): string | null {
  if (isSetting(field)) return settingsOf(requireCollection(db, collection.name), field).get(subject) ?? null;
  if (field === 'ENTRY')
    return findAsset(db, collection.name, SCENE_KIND, subject)?.deleted === false ? 'listed' : null;
  const key = [scopeOf(collection, field), field, subject];
  return notesWhere(db, [['scope = ? AND field = ? AND subject = ?', ...key]])[0]?.value ?? null;
}

function writeSetting(tx: Db, name: string, field: Setting, subject: string, value: string | null): void {
  const collection = requireCollection(tx, name);
  const settings = settingsOf(collection, field);
  if (value === null) settings.delete(subject);
  else settings.set(subject, value);
  const sorted = [...settings].sort(([a], [b]) => (a < b ? -1 : 1));
  const json = JSON.stringify(
    Object.fromEntries(sorted.map(([key, own]) => [key, field === 'LIMIT' ? Number(own) : own])),
  );
  setCollectionSettings(
    tx,
    field === 'FONT' ? json : collection.fonts,
    field === 'LIMIT' ? json : collection.limits,
    name,
  );
  markStale.all(tx, field === 'FONT' ? dependentsOf(tx, collection) : [name]);
}

/** Sets a value with no history, as for the built-in list. */
export function writeValue(
  tx: Db,
  collection: Collection,
  field: Field,
  subject: string,
  value: string | null,
): void {
  if (isSetting(field)) return writeSetting(tx, collection.name, field, subject, value);
  if (field === 'ENTRY') {
    const { id, revision } = ensureAsset(tx, collection.name, SCENE_KIND, subject);
    return void (revision === 0 && setListed(tx, value !== null, id));
  }
  const scope = scopeOf(collection, field);
  if (value === null) deleteNote(tx, scope, field, subject);
  else insertRows(tx.sql, 'Note', [{ scope, field, subject, value }], 'REPLACE');
  if (isSceneField(field)) markStale.named(tx, dependentsOf(tx, collection), [subject]);
}

export function recordValueEdit(
  tx: Tx,
  collection: Collection,
  edit: ValueDifference & { field: ValueField },
): void {
  const changeNumber = tx.change.touch(collection.name);
  insertRows(tx.sql, 'ValueEdit', [{ changeNumber, scope: scopeOfValue(collection, edit.field), ...edit }]);
}

/** Null takes the collection's own value away. Tells whether that changed anything. */
export function setValue(
  tx: Tx,
  collection: Collection,
  field: Field,
  subject: string,
  after: string | null,
): boolean {
  const before = ownValueOf(tx, collection, field, subject);
  if (before === after) return false;
  writeValue(tx, collection, field, subject, after);
  recordValueEdit(tx, collection, { field, subject, before, after });
  return true;
}

/** Gives languages their font maps, or with null takes them away. Gives the collection as it then is. */
export function setFonts(
  tx: Tx,
  collection: Collection,
  maps: Readonly<Record<string, string | null | undefined>>,
): Collection {
  for (const [language, map = null] of Object.entries(maps)) {
    if (map !== null) glyphsOf(map);
    setValue(tx, collection, 'FONT', language.toLowerCase(), map);
  }
  return requireCollection(tx, collection.name);
}
