import { changesNumbered, type Change } from '../../catalog/contents/look-ups/changes.js';
import { sceneEvenInherited } from '../../catalog/contents/look-ups/scenes.js';
import type { Numbered } from '../../catalog/history/transact.js';
import { InputError, InputErrors } from '../../core/input-error.js';
import { AlreadyStored, BrokenRules } from '../../core/refusal.js';
import { count } from '../../core/wording.js';
import type { ResolversParentTypes, UserError } from '../../generated/graphql.js';
import type { Conflict } from '../../scenes/merge/three-way.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Scene } from '../sources.js';

const MOST_USER_ERRORS = 20;

function userErrorsOf(error: InputError, argument?: string): UserError[] {
  if (error instanceof BrokenRules) {
    return error.broken.slice(0, MOST_USER_ERRORS).map(({ code, message, file, line }) => ({
      code,
      message: file ? `${file}${line ? `:${line}` : ''}: ${message}` : message,
      field: argument ? [argument] : null,
    }));
  }
  if (error instanceof InputErrors) return error.errors.flatMap((one) => userErrorsOf(one));
  const { code, message, place } = error;
  return [
    {
      code,
      message: place.file ? `${place.file}${place.line ? `:${place.line}` : ''}: ${message}` : message,
      field: place.field,
    },
  ];
}

/** Runs a mutation. A refusal becomes data: `empty`, with its `userErrors`. `argument` is blamed for broken rules. */
export async function payloadOf<Payload>(
  context: Context,
  empty: NoInfer<Payload>,
  mutate: () => Promise<Payload & Numbered>,
  argument?: string,
): Promise<Payload & { userErrors: UserError[]; change?: Change | null }> {
  // What earlier mutations of this request loaded is about to be out of date.
  context.batchers.clear();
  try {
    const payload = await mutate();
    const [change] = payload.changeNumber === null ? [] : changesNumbered(context.db, [payload.changeNumber]);
    return Object.assign(payload, { userErrors: [], change });
  } catch (error) {
    if (error instanceof AlreadyStored)
      return { ...empty, userErrors: [], change: changesNumbered(context.db, [error.changeNumber])[0] };
    if (!(error instanceof InputError)) throw error;
    return { ...empty, userErrors: userErrorsOf(error, argument) };
  }
}

/** A conflict that has no choice is a refusal too. */
export function refusingOpenConflicts<Payload extends { conflicts: Conflict[]; userErrors: UserError[] }>(
  payload: Payload,
): Payload {
  const open = payload.conflicts.filter(({ choice }) => !choice).length;
  const message = `The two sides have ${count(open, 'conflict')}, so nothing was stored. Choose a side for each with "choices", or for all with "prefer".`;
  return open > 0
    ? { ...payload, userErrors: [{ code: 'MERGE_CONFLICT', message, field: ['choices'] }] }
    : payload;
}

/** A payload without its `userErrors`. */
export type PayloadBody<Name extends keyof ResolversParentTypes> = Omit<
  ResolversParentTypes[Name],
  'userErrors'
>;

export async function scenesWithIds(context: Context, ids: readonly string[]): Promise<Scene[]> {
  const own = await Promise.all(ids.map((id) => load.scene(context, id)));
  return own.flatMap((scene, index) => scene ?? sceneEvenInherited(context.db, ids[index] ?? '') ?? []);
}

/**
 * Another writer may store a revision between a commit and its answer. A client must be told its own, or its next
 * `expectedRevision` would vouch for a change that it has not seen.
 */
export function atOwnRevision<Row extends { assetId: number; revision: number }>(
  row: Row | null | undefined,
  stored: { id: number; revision: number } | undefined,
): Row | null | undefined {
  return row && row.assetId === stored?.id ? { ...row, revision: stored.revision } : row;
}
