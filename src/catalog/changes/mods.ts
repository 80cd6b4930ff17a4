import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { count } from '../../core/wording.js';
import type { Collection } from '../../generated/prisma/client.js';
import { unifiedDiff } from '../../scenes/compare/unified-diff.js';
import { modelReplace } from '../../scenes/edits/model-replace.js';
import {
  type GameChoice,
  parseGame,
  requireCollectionName,
  stockGameOf,
  X_COLLECTION,
} from '../contents/collection-names.js';
import { ensureCollection, findCollection, requireCollection, requireGame } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { countScenes, scenesWithInherited } from '../contents/look-ups/scenes.js';
import { castOfScenes } from '../db/sql/scenes.js';
import type { Change, Outcome } from './change.js';
import { commit, type Guard, transact } from '../history/commit.js';
import { openForChange } from './edit-scene.js';

/** Takes a `Game` value, or the name of a collection that a mod can stand on. */
async function groundNamed(db: Db, name: string): Promise<GameChoice> {
  const collection = await findCollection(db, name);
  if (!collection) return parseGame(name);
  if (!collection.base) return { game: requireGame(collection), gameCollection: collection.name };
  throw new InputError(
    'INVALID_VALUE',
    `"${collection.name}" is a mod itself. A mod stands on a game, such as "${collection.base}".`,
    { field: ['game'] },
  );
}

/** The collection of this name, made as a mod if need be: of `game`, or else of the one game that `fits` or has files. */
export async function ensureMod(
  tx: Db,
  wanted: string,
  game: string | null | undefined,
  fits: (game: Collection) => boolean | Promise<boolean>,
): Promise<Collection> {
  const name = requireCollectionName(wanted);
  if (game != null) return ensureCollection(tx, name, await groundNamed(tx, game));
  const existing = await findCollection(tx, name);
  if (existing || stockGameOf(name)) return existing ?? requireCollection(tx, name);
  const games = await tx.prisma.collection.findMany({
    where: { base: null, game: { not: null }, removedAt: null, assets: { some: { revision: { gt: 0 } } } },
    orderBy: { name: 'asc' },
  });
  const fitting: Collection[] = [];
  for (const candidate of games) if (await fits(candidate)) fitting.push(candidate);
  const [ground, ...others] = fitting.length > 0 ? fitting : games;
  if (!ground)
    throw new InputError(
      'FILE_MISSING',
      `There is no game for the mod "${name}" to stand on. Import one first.`,
      { field: ['collection'] },
    );
  if (others.length === 0)
    return ensureCollection(tx, name, { game: requireGame(ground), gameCollection: ground.name });
  const names = [ground, ...others].map((candidate) => candidate.name).join(', ');
  throw new InputError(
    'AMBIGUOUS',
    `Say which game the new mod "${name}" is for, with --game or "game": ${names}.`,
    { field: ['game'] },
  );
}

export async function createMod(tx: Db, name: string, game: string | null | undefined): Promise<Collection> {
  if (await findCollection(tx, name))
    throw new InputError('NAME_TAKEN', `There is a collection "${name}" already.`, { field: ['name'] });
  if (stockGameOf(name.toLowerCase()) || name.toLowerCase() === X_COLLECTION)
    throw new InputError('NAME_TAKEN', `The name "${name}" is kept for imported files. Choose another.`, {
      field: ['name'],
    });
  return ensureMod(tx, name, game, () => true);
}

export interface ModelReplacement extends Guard {
  collection: string;
  from: string;
  to: string;
  /** Also in the scenes that a mod takes from its game. */
  inherited?: boolean | null;
  /** Makes the mod if need be, on this game or on the one that uses the model. */
  create?: { game?: string };
}

export interface ReplacedScene extends Outcome {
  diff: string;
}

/** Replaces a model in every scene of a collection whose `.cut` names it, in one transaction. */
export function replaceModelEverywhere(
  store: Store,
  input: ModelReplacement,
): Promise<{ scenes: ReplacedScene[]; warnings: Diagnostic[] }> {
  const { from, to, inherited, create } = input;
  return transact(store, input, async (tx) => {
    const collection = create
      ? await ensureMod(
          tx,
          input.collection,
          create.game,
          ({ name }) => countScenes(tx, { collection: name, model: from }) > 0,
        )
      : await requireCollection(tx, input.collection);
    const candidates = scenesWithInherited(tx, collection, { model: from });
    const named = castOfScenes(
      tx,
      candidates.map(({ assetId }) => assetId),
    ).filter(({ modelName, inferred }) => modelName === from.toLowerCase() && !inferred);
    const using = candidates.filter(({ assetId }) => named.some(({ sceneId }) => sceneId === assetId));
    const scenes = using.filter(({ isInherited }) => inherited || !isInherited);
    const left = using.length - scenes.length;
    const advice = `${count(left, 'scene')} that "${collection.name}" takes from its game still ${left === 1 ? 'has' : 'have'} "${from}". Pass inherited: true to replace it there too.`;
    if (scenes.length === 0)
      throw new InputError(
        'NOT_FOUND',
        `No .cut of "${collection.name}" uses the model "${from}".${left > 0 ? ` ${advice}` : ''}`,
        { field: ['from'] },
      );

    const diffs: string[] = [];
    async function* replacements(): AsyncIterable<Change> {
      for (const { id } of scenes) {
        const open = await openForChange(tx, id);
        const after = modelReplace(open.before, { from, to });
        diffs.push(unifiedDiff(open.before, after));
        yield { ...open, after, kind: 'EDIT', summary: 'modelReplace' };
      }
    }
    const outcomes = await commit(tx, replacements());
    const leftOut: Diagnostic[] =
      left > 0 ? [{ severity: 'WARNING', code: 'INHERITED_SCENES_LEFT', message: advice }] : [];
    return {
      scenes: outcomes.map((outcome, index) => ({ ...outcome, diff: diffs[index] ?? '' })),
      warnings: [...leftOut, ...outcomes.flatMap(({ warnings }) => warnings)],
    };
  });
}
