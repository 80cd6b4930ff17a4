import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { shortened } from '../../core/wording.js';
import type { RevisionKind } from '../../generated/prisma/enums.js';
import { changedFiles } from '../../scenes/compare/compare-scenes.js';
import { applyEdits, nameOfEdit, type SceneEdit } from '../../scenes/edits/index.js';
import { mergeScenes } from '../../scenes/merge/merge-scenes.js';
import { Merger } from '../../scenes/merge/three-way.js';
import { HIGHEST_OUTDOORS } from '../../scenes/place.js';
import { renameScene } from '../../scenes/rename.js';
import { definesScene } from '../../scenes/scene-file.js';
import { withScript, type Scene } from '../../scenes/scene.js';
import { scriptedAreaOf } from '../../scenes/script.js';
import { offsetOf } from '../../scenes/set.js';
import { findAsset, requirePastRevision, SCENE_KIND, type Asset } from '../contents/assets.js';
import { findCollection, type Collection } from '../contents/collections.js';
import { idOf, parseId } from '../contents/ids.js';
import { noteBeneath, noteOf, SCENE_FIELDS, sceneNoteOf } from '../contents/look-ups/notes.js';
import { gameFilesOfScene } from '../contents/overlay.js';
import { requireStoredScene, scriptedSceneAt } from '../contents/stored-scene.js';
import type { Db, Store } from '../db/store.js';
import { commit, type Outcome } from '../history/commit.js';
import { openForChange, revisionsFor, type OpenScene } from '../history/open-scene.js';
import { transact, type Guard, type Numbered, type Tx } from '../history/transact.js';
import { ownValueOf, setValue } from '../history/values.js';
import type { PartStep } from '../mods/part.js';
import { storeParts } from '../mods/parts.js';
import { stepsLeavingTrack, trackCarrierFor } from '../mods/scene-tracks.js';
import { storeNotes } from './notes.js';

/** What a mutation of one scene gives. */
export interface SceneResult extends Numbered {
  /** Under which the scene is stored now. */
  id: string;
  /** At the revision that was stored, or else at the one that was found. */
  asset?: Asset;
  before: Scene;
  after: Scene;
  changes: string[];
  warnings: Diagnostic[];
  /** Whether the catalog has the files of `after`. */
  stored: boolean;
}

/** What an action does to one scene. `store` stores it, with any words that go with it. */
export interface ScenePlan extends Pick<SceneResult, 'before' | 'after'> {
  collection: Collection;
  warnings?: Diagnostic[];
  store(): Outcome[];
}

export function changeScene(
  store: Store,
  summary: string,
  guard: Guard,
  plan: (tx: Tx) => ScenePlan,
): Promise<SceneResult> {
  return transact(store, summary, guard, (tx) => {
    const planned = plan(tx);
    const { collection, before, after } = planned;
    const found = findAsset(tx, collection.name, SCENE_KIND, before.name);
    const outcomes = planned.store();
    const own = outcomes.find(({ asset }) => asset.kind === SCENE_KIND);
    const isStored = own && !guard.dryRun;
    return {
      id: isStored ? own.id : idOf({ collectionName: collection.name, name: before.name }),
      asset: isStored ? own.asset : found,
      before,
      after,
      changes: outcomes.toReversed().flatMap(({ changes }) => changes),
      warnings: [...outcomes.flatMap(({ warnings }) => warnings), ...(planned.warnings ?? [])],
      stored: !guard.dryRun || !own,
    };
  });
}

export function editOf(tx: Tx, open: OpenScene, after: Scene, kind?: RevisionKind): ScenePlan {
  return {
    collection: open.collection,
    before: open.scene,
    after,
    store: () => commit(tx, revisionsFor(tx, open, after, kind)),
  };
}

/** A plan that stores other parts along with its scene. */
export function withParts(tx: Tx, plan: ScenePlan, steps: readonly PartStep[]): ScenePlan {
  return { ...plan, store: () => [...storeParts(tx, plan.collection, steps), ...plan.store()] };
}

function withSources(db: Db, edits: readonly SceneEdit[]): SceneEdit[] {
  const sources = new Map<string, Scene>();
  for (const { animationCopy: copy } of edits.slice(0, LIMITS.editsPerCall))
    if (copy && !sources.has(copy.from)) sources.set(copy.from, openForChange(db, copy.from).scene);
  return edits.map((edit) =>
    edit.animationCopy
      ? { ...edit, animationCopy: { ...edit.animationCopy, source: sources.get(edit.animationCopy.from) } }
      : edit,
  );
}

/** The version of a scene that its editor saw: a revision, with any edits that they had made to it since. */
export interface MadeOn {
  scene: string;
  revision: number;
  edits?: readonly SceneEdit[] | null;
}

export interface EditGuard extends Guard {
  madeOn?: MadeOn | null;
  /** With `madeOn`: where the scene has since changed the same value, the edits win. */
  overwrite?: boolean | null;
}

function sceneSeen(db: Db, { scene: id, revision, edits }: MadeOn): Scene {
  const { collection, name } = parseId(id);
  const mod = revision === 0 ? findCollection(db, collection) : null;
  const stored = requireStoredScene(db, mod?.base ? `${mod.base}/${name}` : id, { evenDeleted: true });
  if (!mod?.base) requirePastRevision(stored.asset, revision, 'revision');
  const scene = mod?.base
    ? scriptedSceneAt(db, { ...stored, seenFrom: mod })
    : scriptedSceneAt(db, stored, revision);
  return applyEdits(scene, withSources(db, edits ?? []));
}

/** Makes an edit on the version that its editor saw, where its indexes mean what they meant, and merges it onto today's. */
function mergedOnto(
  db: Db,
  { scene: latest, stored, collection }: OpenScene,
  { madeOn, overwrite }: EditGuard,
  edit: (scene: Scene) => Scene,
): Scene {
  const isLatest =
    madeOn?.scene === idOf({ collectionName: collection.name, name: latest.name }) &&
    madeOn.revision === (stored.seenFrom ? 0 : stored.asset.revision) &&
    !madeOn.edits?.length;
  if (!madeOn || isLatest) return edit(latest);
  const seen = locatingErrors({ field: ['madeOn'] }, () => sceneSeen(db, madeOn));
  if (changedFiles(seen, latest).length === 0) return edit(latest);
  if (seen.name !== latest.name || seen.game !== latest.game)
    throw new InputError('INVALID_VALUE', `"${seen.name}" is not a version of "${latest.name}".`, {
      field: ['madeOn'],
    });
  const merger = new Merger(() => (overwrite ? 'B' : undefined));
  const merged = mergeScenes(merger, { base: seen, a: latest, b: edit(seen) });
  const subjects = merger.conflicts.flatMap(({ subject, choice, inWords }) =>
    choice ? [] : [inWords?.a ? `${subject} now ${inWords.a}` : subject],
  );
  if (subjects.length === 0) return withScript(merged, latest.script);
  throw new InputError(
    'EDIT_CONFLICT',
    `Someone has changed the same thing meanwhile: ${shortened(subjects, 3).join(', ')}.`,
    {
      field: ['madeOn'],
    },
  );
}

/** The mod stores an area only where the scene would not play in it anyway. */
function storeArea(tx: Tx, collection: Collection, scene: Scene, area: number): string[] {
  const isOutdoors = (offsetOf(scene)?.z ?? 0) <= HIGHEST_OUTDOORS;
  const usual = scriptedAreaOf(scene.script) ?? (isOutdoors ? 0 : undefined);
  const isNeedless = area === usual && !noteBeneath(tx, collection, 'SCENE_AREA', scene.name);
  const value = isNeedless ? null : String(area);
  return storeNotes(tx, collection, [{ field: 'SCENE_AREA', subject: scene.name, value }]);
}

export async function editScene(
  store: Store,
  id: string,
  edits: readonly SceneEdit[],
  { area, ...guard }: EditGuard & { area?: number | null },
): Promise<SceneResult> {
  const [idle, notes]: [Diagnostic[], string[]] = [[], []];
  const result = await changeScene(store, 'sceneEdit', guard, (tx) => {
    const open = openForChange(tx, id, guard);
    const after = mergedOnto(tx, open, guard, (scene) =>
      applyEdits(scene, withSources(tx, edits), (index, name) => {
        const message = `edits[${index}], ${name}, changed nothing: it matched no record, or the scene was like that already.`;
        idle.push({ severity: 'WARNING', code: 'NOTHING_MATCHED', message });
      }),
    );
    tx.change.summary = [...new Set(edits.map(nameOfEdit))].join(', ');
    if (area != null) notes.push(...storeArea(tx, open.collection, after, area));
    return editOf(tx, open, after);
  });
  return { ...result, changes: [...result.changes, ...notes], warnings: [...result.warnings, ...idle] };
}

/** A mod's scene hides its game's of that name, which nobody should do by chance. */
export function refuseGameName(
  db: Db,
  collection: Collection,
  name: string,
  replace: boolean | null | undefined,
): void {
  if (replace || !gameFilesOfScene(db, collection, name).some(definesScene)) return;
  throw new InputError(
    'GAME_SCENE_EXISTS',
    `The game has a scene "${name}", which this one would replace. Choose another name, or choose to replace it.`,
    { field: ['name'] },
  );
}

/** A mod's own notes always go along. Others go only to a name that has none, and stay with the old one too. */
function moveNotes(tx: Tx, collection: Collection, from: string, to: string): void {
  const isDescribed = sceneNoteOf(tx, collection, to) !== undefined;
  for (const field of SCENE_FIELDS) {
    const isOwn = collection.base && field !== 'LISTED' && ownValueOf(tx, collection, field, from);
    const note = noteOf(tx, collection, field, from);
    if (note && (isOwn || !isDescribed)) setValue(tx, collection, field, to, note);
    if (isOwn) setValue(tx, collection, field, from, null);
  }
}

export async function changeSceneName(
  store: Store,
  id: string,
  name: string,
  guard: Guard & { replace?: boolean | null },
): Promise<SceneResult> {
  const warnings: Diagnostic[] = [];
  const carryTrack = await trackCarrierFor(store.reader, id, name);
  const result = await changeScene(store, 'sceneRename', guard, (tx) => {
    const open = openForChange(tx, id, guard);
    const { collection, scene } = open;
    const after = renameScene(scene, name);
    if (after !== scene) refuseGameName(tx, collection, after.name, guard.replace);
    if (after !== scene) moveNotes(tx, collection, scene.name, after.name);
    const track = carryTrack(tx, collection);
    warnings.push(...track.warnings);
    const left = track.steps.length > 0 ? stepsLeavingTrack(tx, collection, scene.name) : [];
    return withParts(tx, editOf(tx, open, after, 'RENAME'), [...track.steps, ...left]);
  });
  return { ...result, warnings: [...result.warnings, ...warnings] };
}
