import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { trackFile } from '../../kinds/sound.js';
import { changeTitle } from '../../render/revision-title.js';
import { valueSubjectOf } from '../../render/value-edits.js';
import { Merger } from '../../scenes/merge/three-way.js';
import { findAsset, isAtStart, SCENE_KIND, type Asset } from '../contents/assets.js';
import { findCollection, formerNameOf, requireCollection, type Collection } from '../contents/collections.js';
import {
  changedBy,
  changesNumbered,
  differencesOf,
  findChanges,
  subjectsOfChanges,
  valueEditsOf,
  type Change,
} from '../contents/look-ups/changes.js';
import { gameFilesOfScene } from '../contents/overlay.js';
import { assetWithId } from '../db/sql/assets.js';
import {
  collectionsOfChanges,
  revisionsBetween,
  revisionsOfChanges,
  setUndoneBy,
  valueEditsWhere,
} from '../db/sql/history.js';
import { markStale } from '../db/sql/indexing.js';
import { archivesOfCollections } from '../db/sql/records.js';
import type { Condition } from '../db/sql/statement.js';
import type { Db, Store } from '../db/store.js';
import { commit, type ChangeReport, type NewSceneRevision, type Outcome } from '../history/commit.js';
import { dependentsOf } from '../history/indexing/refresh.js';
import { transact, type Guard, type Numbered, type Tx } from '../history/transact.js';
import { ownValueOf, scopeOfValue, setValue, type Field } from '../history/values.js';
import { linesGarbledByUndoing } from '../mods/font-changes.js';
import type { PartStep, ScenePart } from '../mods/part.js';
import { isIdentical, mergePart, partAt, storeParts } from '../mods/parts.js';
import { sceneRevisionFor } from '../mods/scene-parts.js';
import { heldTracksOf } from '../mods/scene-tracks.js';
import { removeIn, restoreIn } from './collections.js';

type ChangedAsset = ReturnType<typeof revisionsOfChanges>[number];

function titleOf(db: Db, number: number): string {
  const [change] = changesNumbered(db, [number]);
  return change
    ? changeTitle(
        change.summary,
        subjectsOfChanges(db, [number]).map(({ id }) => id),
      )
    : '';
}

function refusal(db: Db, number: number, later: number, what: string): InputError {
  return new InputError(
    'CHANGE_NEEDED',
    `Change ${number} cannot be undone, because change ${later} (${titleOf(db, later)}) has since changed ${what}. Undo that one first.`,
    { field: ['number'] },
  );
}

/** What one asset is to hold with the change taken back. Throws what is in the way, if a later change is. */
function stepBack(
  tx: Tx,
  collection: Collection,
  asset: Asset,
  from: number,
  to: number,
  now: number,
): PartStep {
  const [earlier, made, held] = [from, to, now].map((number) => partAt(tx, asset, number));
  const step = {
    kind: 'UNDO',
    parent: { assetId: asset.id, number: isAtStart(tx, asset, from) ? 0 : from },
    before: held,
  } as const;
  if (isIdentical(held, made)) return { ...step, after: earlier };
  const merger = new Merger();
  const isRenamed = new Set([earlier, made, held].flatMap((part) => part?.name ?? [])).size > 1;
  const after = isRenamed
    ? undefined
    : mergePart(tx, collection, merger, { base: made, a: held, b: earlier });
  if (isRenamed || merger.conflicts.length > 0)
    throw new InputError('CHANGE_NEEDED', merger.conflicts[0]?.id ?? asset.name);
  return { ...step, parent: undefined, after, baselines: [held, earlier] };
}

/** The latest change to an asset without which the undoing would work. */
function blockerOf(tx: Tx, collection: Collection, asset: Asset, from: number, to: number): number {
  const works = (now: number): boolean => {
    try {
      return Boolean(stepBack(tx, collection, asset, from, to, now));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  let [fine, blocked] = [to, asset.revision];
  while (blocked - fine > 1) {
    const middle = Math.floor((fine + blocked) / 2);
    [fine, blocked] = works(middle) ? [middle, blocked] : [fine, middle];
  }
  return revisionsBetween(tx, asset.id, blocked, blocked)[0]?.changeNumber ?? 0;
}

/** A game's scene that was renamed in a mod leaves the new name free again, unless the old one is taken by now. */
function nameBefore(db: Db, asset: Asset, revision: ChangedAsset): string {
  const name = differencesOf(db, revision).find((difference) => difference.record === 'name')?.before;
  return name && !findAsset(db, asset.collectionName, SCENE_KIND, name) ? name : asset.name;
}

/** A renamed scene's track is a new file, which undoing a change to the old one would leave as it is. */
function refuseMovedTrack(db: Db, number: number, { id, kind, name, revision, deleted }: Asset): void {
  const [last] = kind === trackFile.assetKind && deleted ? revisionsBetween(db, id, revision, revision) : [];
  const [later] = last && last.changeNumber > number ? changesNumbered(db, [last.changeNumber]) : [];
  if (later?.summary === 'sceneRename') throw refusal(db, number, later.number, `the name of ${name}`);
}

function undoRevisions(tx: Tx, number: number, revisions: ChangedAsset[]): Outcome[] {
  const [first, last] = [revisions[0], revisions.at(-1)] as [ChangedAsset, ChangedAsset];
  const asset = assetWithId(tx, first.assetId)[0] as Asset;
  const collection = requireCollection(tx, asset.collectionName);
  refuseMovedTrack(tx, number, asset);
  try {
    const step = stepBack(tx, collection, asset, first.number - 1, last.number, asset.revision);
    if (asset.kind !== SCENE_KIND) {
      const garbled = linesGarbledByUndoing(tx, collection, number, step);
      return storeParts(tx, collection, [step]).map((own) => ({
        ...own,
        warnings: [...own.warnings, ...garbled],
      }));
    }
    if (isIdentical(step.before, step.after)) return [];
    const revisionAs = (name: string): NewSceneRevision =>
      sceneRevisionFor(tx, collection, name, step as PartStep<ScenePart>);
    const name = step.after ? asset.name : nameBefore(tx, asset, first);
    return commit(tx, [{ ...revisionAs(asset.name), ...(!step.after && { after: revisionAs(name).after }) }]);
  } catch (error) {
    if (!(error instanceof InputError) || asset.revision === last.number) throw error;
    const what = error.code === 'CHANGE_NEEDED' ? error.message : `${asset.name} in a way that depends on it`;
    if (error.code === 'GAME_CONFLICT') throw error;
    throw refusal(tx, number, blockerOf(tx, collection, asset, first.number - 1, last.number), what);
  }
}

/** A track that a scene was given later would be left with no scene, and be played by the next of that name. */
function refuseStrandedTrack(tx: Tx, number: number, { collectionName, name }: ChangedAsset): void {
  const mod = requireCollection(tx, collectionName);
  const isHeld = findAsset(tx, mod.name, SCENE_KIND, name)?.deleted === false;
  if (!mod.base || isHeld || gameFilesOfScene(tx, mod, name).length > 0) return;
  for (const track of heldTracksOf(tx, mod, name)) {
    const { id, revision } = findAsset(tx, mod.name, track.assetKind, track.name) as Asset;
    const later = revisionsBetween(tx, id, revision, revision)[0]?.changeNumber ?? 0;
    if (later > number && later !== tx.change.number)
      throw refusal(tx, number, later, `the track of "${name}"`);
  }
}

type ValueEdit = ReturnType<typeof valueEditsOf>[number];

function refuseLaterEdit(db: Db, number: number, edit: ValueEdit): never {
  const { scope, field, subject } = edit;
  const same: Condition = [
    `scope = ? AND field = ? AND (subject = ? OR field = 'COLLECTION')`,
    scope,
    field,
    subject,
  ];
  const [later] = valueEditsWhere(db, [same], { after: [1] });
  throw refusal(
    db,
    number,
    later?.changeNumber ?? number,
    field === 'COLLECTION' ? `"${formerNameOf(scope)}"` : valueSubjectOf(edit),
  );
}

/** A game's notes are kept under its name, and any of the change's collections of that game leads to them. */
function undoValue(tx: Tx, number: number, edit: ValueEdit, collections: Collection[]): void {
  const { scope, subject, before, after } = edit;
  const field = edit.field as Field;
  const collection =
    collections.find((each) => scopeOfValue(each, field) === scope) ?? requireCollection(tx, scope);
  const held = ownValueOf(tx, collection, field, subject);
  if (held !== after && held !== before) refuseLaterEdit(tx, number, edit);
  setValue(tx, collection, field, subject, before);
}

function undoPresence(tx: Tx, number: number, edit: ValueEdit): void {
  const { scope, subject, before } = edit;
  if ((findCollection(tx, scope) === null) !== (edit.after === null)) refuseLaterEdit(tx, number, edit);
  if (before !== null) return void restoreIn(tx, scope);
  const later =
    subject === 'created' &&
    findChanges(tx, { collection: scope, since: number }, -1).find(
      ({ undoes, undoneBy }) => !undoes && !undoneBy,
    );
  if (later) throw refusal(tx, number, later.number, `"${scope}"`);
  removeIn(tx, scope);
}

/** Undoing an undo makes the change before it stand again, and so on down. */
function markUndone(tx: Tx, change: Change, by: number | null): void {
  setUndoneBy(tx, by, change.number);
  const [earlier] = change.undoes === null ? [] : changesNumbered(tx, [change.undoes]);
  if (earlier) markUndone(tx, earlier, by === null ? change.number : null);
}

function requireChange(db: Db, number: number | null | undefined): Change {
  const [change] = number == null ? findChanges(db, {}, 1) : changesNumbered(db, [number]);
  const place = { field: ['number'] };
  if (!change)
    throw new InputError(
      'NOT_FOUND',
      number == null ? 'Nothing has been changed yet.' : `There is no change ${number}.`,
      place,
    );
  if (change.undoneBy === null) return change;
  throw new InputError(
    'ALREADY_UNDONE',
    `Change ${change.number} was undone by change ${change.undoneBy}. Undo that one to bring it back.`,
    place,
  );
}

export interface UndoReport extends ChangeReport, Numbered {
  /** The change that was taken back. */
  undone: { number: number; title: string };
}

/** Takes back one change, by default the latest, as a new change. */
export function undoChange(
  store: Store,
  wanted: number | null | undefined,
  guard: Guard = {},
): Promise<UndoReport> {
  return transact(store, 'changeUndo', guard, (tx) => {
    const change = requireChange(tx, wanted);
    const { number } = change;
    Object.assign(tx.change, { summary: `changeUndo of ${number}`, undoes: number });
    const undone = { number, title: titleOf(tx, number) };
    const edits = valueEditsOf(tx, number).reverse();
    const presences = edits.filter(({ field }) => field === 'COLLECTION');

    for (const edit of presences) if (edit.after === null) undoPresence(tx, number, edit);
    const collections = collectionsOfChanges(tx, [number]).flatMap(({ collectionName: scope }) => {
      if (presences.some((edit) => edit.scope === scope)) return findCollection(tx, scope) ?? [];
      return (
        findCollection(tx, scope) ??
        refuseLaterEdit(tx, number, {
          changeNumber: number,
          scope,
          field: 'COLLECTION',
          subject: '',
          before: null,
          after: null,
        })
      );
    });
    for (const { name } of collections) tx.change.touch(name);
    // Read again, since a collection that has come back has its name again.
    const values = valueEditsOf(tx, number)
      .reverse()
      .filter(({ field }) => field !== 'COLLECTION');
    const isEntry = ({ field }: ValueEdit): boolean => field === 'ENTRY';
    for (const edit of values.filter((each) => !isEntry(each))) undoValue(tx, number, edit, collections);
    const assets = groupBy(revisionsOfChanges(tx, [number]), ({ assetId }) => assetId).map(([, own]) => own);
    const isScene = ([first]: ChangedAsset[]): number => Number(first?.assetKind === SCENE_KIND);
    const outcomes = assets
      .reverse()
      .sort((a, b) => isScene(a) - isScene(b))
      .flatMap((own) => undoRevisions(tx, number, own));
    for (const own of assets.filter(isScene)) refuseStrandedTrack(tx, number, own.at(-1) as ChangedAsset);
    for (const edit of values.filter(isEntry)) undoValue(tx, number, edit, collections);
    for (const edit of presences) if (edit.after !== null) undoPresence(tx, number, edit);

    const own = tx.change.number as number;
    const archives = (): string =>
      JSON.stringify(
        archivesOfCollections(
          tx,
          collections.map(({ name }) => name),
        ),
      );
    const before = archives();
    markUndone(tx, change, own);
    // Scenes are checked against the archives, which come and go with their changes.
    if (archives() !== before)
      markStale.all(
        tx,
        collections.flatMap((collection) => dependentsOf(tx, collection)),
      );
    return { undone, changed: changedBy(tx, own), warnings: outcomes.flatMap(({ warnings }) => warnings) };
  });
}
