import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { applyEdits, nameOfEdit, type SceneEdit } from '../../scenes/edits/index.js';
import { renameScene } from '../../scenes/rename.js';
import { type Scene, withScript } from '../../scenes/scene.js';
import { type Asset, findAsset, requireRevision, SCENE_KIND } from '../contents/assets.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { idOf } from '../contents/ids.js';
import { scriptsOf } from '../contents/scripts.js';
import { requireStoredScene, type StoredScene, wholeSceneAt } from '../contents/stored-scene.js';
import type { Change, Outcome, SceneChange } from './change.js';
import { commit, type Guard, transact } from '../history/commit.js';

/** What a mutation of one scene gives. */
export interface SceneResult extends Omit<Outcome, 'asset'>, Pick<SceneChange, 'before' | 'after'> {
  /** At the revision that was stored, or else at the one that was found. */
  asset?: Asset;
  stored: boolean;
}

/** A scene as it stands, and the start of a change to it. */
export interface OpenScene extends Omit<SceneChange, 'after' | 'kind' | 'summary'> {
  stored: StoredScene;
}

export function requireFiles({ asset }: StoredScene): void {
  if (asset.revision > 0) return;
  const message = `"${asset.name}" is known only from the list. Import its files, or make it with sceneCreate.`;
  throw new InputError('FILE_MISSING', message, { field: ['id'] });
}

/** A scene that a mod only inherits is at revision 0 there. Changing it copies it into the mod. */
export async function openForChange(db: Db, id: string, guard: Guard = {}): Promise<OpenScene> {
  const stored = await requireStoredScene(db, id, { evenInherited: true });
  const { asset, seenFrom } = stored;
  requireRevision(seenFrom ? 0 : asset.revision, guard.expectedRevision);
  requireFiles(stored);
  const { scene: whole, borrowed } = await wholeSceneAt(db, stored);
  const scene = withScript(whole, scriptsOf(db, seenFrom ?? stored.collection).get(asset.name));
  return {
    stored,
    collection: seenFrom?.name ?? asset.collectionName,
    name: asset.name,
    before: scene,
    baseline: scene,
    borrowed,
    parent: seenFrom && { assetId: asset.id, number: asset.revision },
  };
}

/** Commits a change to one scene, after any that go with it. */
export function changeScene(
  store: Store,
  guard: Guard,
  plan: (tx: Db) => Promise<[...Change[], SceneChange]>,
): Promise<SceneResult> {
  return transact(store, guard, async (tx) => {
    const changes = await plan(tx);
    const { collection, name, before, after } = changes.at(-1) as SceneChange;
    const found = findAsset(tx, collection, SCENE_KIND, name);
    const outcomes = await commit(tx, changes);
    const { id, asset } = outcomes.at(-1) as Outcome;
    return {
      id: guard.dryRun ? idOf({ collectionName: collection, name }) : id,
      asset: guard.dryRun ? found : (asset ?? found),
      before,
      after,
      words: outcomes.toReversed().flatMap(({ words }) => words),
      warnings: outcomes.flatMap(({ warnings }) => warnings),
      stored: !guard.dryRun || !asset,
    };
  });
}

async function withSources(db: Db, edits: readonly SceneEdit[]): Promise<SceneEdit[]> {
  const sources = new Map<string, Scene>();
  for (const { animationCopy: copy } of edits.slice(0, LIMITS.editsPerCall))
    if (copy && !sources.has(copy.from)) sources.set(copy.from, (await openForChange(db, copy.from)).before);
  return edits.map((edit) =>
    edit.animationCopy
      ? { ...edit, animationCopy: { ...edit.animationCopy, source: sources.get(edit.animationCopy.from) } }
      : edit,
  );
}

export async function editScene(
  store: Store,
  id: string,
  edits: readonly SceneEdit[],
  guard: Guard,
): Promise<SceneResult> {
  const idle: Diagnostic[] = [];
  const result = await changeScene(store, guard, async (tx) => {
    const open = await openForChange(tx, id, guard);
    const after = applyEdits(open.before, await withSources(tx, edits), (index, name) => {
      const message = `edits[${index}], ${name}, changed nothing: it matched no record, or the scene was like that already.`;
      idle.push({ severity: 'WARNING', code: 'NOTHING_MATCHED', message });
    });
    return [{ ...open, after, kind: 'EDIT', summary: [...new Set(edits.map(nameOfEdit))].join(', ') }];
  });
  return { ...result, warnings: [...result.warnings, ...idle] };
}

export function changeSceneName(store: Store, id: string, name: string, guard: Guard): Promise<SceneResult> {
  return changeScene(store, guard, async (tx) => {
    const open = await openForChange(tx, id, guard);
    const after = renameScene(open.before, name);
    const { game } = after;
    const note = await tx.prisma.sceneNote.findUnique({ where: { game_name: { game, name: open.name } } });
    if (note) {
      const where = { game_name: { game, name: after.name } };
      if (!(await tx.prisma.sceneNote.findUnique({ where }))) {
        await tx.prisma.sceneNote.create({ data: { ...note, name: after.name } });
        const history = await tx.prisma.noteChange.findMany({
          where: { scope: game, subject: open.name },
          omit: { id: true },
          orderBy: { id: 'asc' },
        });
        await tx.prisma.noteChange.createMany({
          data: history.map((change) => ({ ...change, subject: after.name })),
        });
      }
    }
    return [{ ...open, after, kind: 'RENAME', summary: 'sceneRename' }];
  });
}
