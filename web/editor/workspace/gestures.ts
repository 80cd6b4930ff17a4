import { count } from '../../../src/core/wording.js';
import { DIALOGUE_MARK } from '../../../src/formats/sheet/words.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { sameName } from '../../../src/scenes/records.js';
import { type ActorChange, ADD_ACTOR, UPDATE_ACTOR } from '../actors/documents.js';
import { mutate, Refusal, request, type UserError } from '../api.js';
import { forgetChange, keepChange, type OwnChange, ownChanges, type Step } from '../own-changes.js';
import * as documents from './documents.js';
import type { StoredScene } from './documents.js';

/** A scene as the page showed it: a stored revision, with the edits that the page had made to it since. */
export interface Version {
  scene: string;
  revision: number;
  edits: SceneEdit[];
}

export type Note =
  | { field: 'description' | 'mission' }
  | { field: 'character' | 'description'; model: string }
  | { field: 'speaker'; key: string };

/**
 * One gesture, as plain data, so that it can wait for the server and survive a reload. `seen` is what it was made on:
 * the server merges it with what others have changed since, and refuses it only if they changed the same value.
 */
export type Gesture =
  | { edits: SceneEdit[]; area?: number; seen?: Version }
  | { words: { key: string; language: string }; text: string; seen: string }
  | { note: Note; text: string; seen: string }
  | { line: { sceneTimeMs: number; durationMs: number; language: string }; text: string }
  | { actor: ActorChange; seen?: string }
  | { area: number | null; seen: string }
  | { accept: 'speakers' }
  | { undo: number }
  | { step: Step };

export interface Parcel {
  /** The server stores one id once, so a parcel whose answer was lost can be sent again. */
  requestId: string;
  gesture: Gesture;
  /** The name of the entry that it comes from. */
  field?: string;
  /** The user has seen the conflict, and wants their own value. */
  overwrite?: boolean;
}

export interface Done {
  change?: OwnChange | null;
  /** The key of a new line. */
  key?: string;
  /** The scenes that an undo touched, whose names it may have changed. */
  scenes?: string[];
  warnings?: UserError[];
}

export function wordsIn(
  { subtitles }: StoredScene,
  key: string,
  language: string,
): Partial<StoredScene['subtitles'][number]['translations'][number]> {
  const subtitle = subtitles.find((own) => sameName(own.key, key));
  return subtitle?.translations.find((own) => own.language === language) ?? {};
}

/** Puts a field's next gesture in the place of its refused one, unless other edits lie between the two. */
export function takesOver(next: Gesture, refused: Gesture): boolean {
  if (!('seen' in next && 'seen' in refused)) return false;
  const depth = ({ seen }: typeof next): number => (typeof seen === 'object' ? seen.edits.length : 0);
  if ('edits' in refused && depth(next) > depth(refused) + refused.edits.length) return false;
  next.seen = refused.seen;
  return true;
}

async function undo(
  number: number,
  requestId: string,
  step: Step,
): Promise<Done & { change: { undoes: number | null } }> {
  const { result } = await request(documents.UNDO, { number, requestId });
  const { change, userErrors } = result;
  if (!change) throw new Refusal(userErrors);
  const { lines, totalCount } = change.inWords;
  const more = totalCount > 1 ? `, and ${count(totalCount - 1, 'other thing')}` : '';
  const message = `${step === 'undo' ? 'Undone' : 'Redone'}${lines[0] ? `: ${lines[0]}` : ''}${more}.`;
  return {
    change,
    scenes: change.changed.map(({ id }) => id).filter((id) => /^[^/]+\/[^./]+$/.test(id)),
    warnings: [{ code: 'UNDONE', message }, ...result.warnings],
  };
}

/** Takes back this tab's last change, or its last undo. Those that have been taken back by other means are passed over. */
async function takeStep(step: Step, requestId: string): Promise<Done> {
  const own = ownChanges(step).at(-1);
  if (!own) return {};
  const { number, createdAt, field } = own;
  const [stored] = (await request(documents.CHANGE, { since: number - 1, before: number + 1 })).changes.nodes;
  try {
    if (stored?.createdAt !== createdAt) throw new Refusal([{ code: 'NOT_FOUND', message: '' }]);
    const { change, ...done } = await undo(number, requestId, step);
    // A request that is sent again gives the change that it made the first time.
    forgetChange(step, change.undoes ?? number);
    keepChange(step === 'undo' ? 'redo' : 'undo', { ...change, field });
    return done;
  } catch (error) {
    if (!(error instanceof Refusal) || !['NOT_FOUND', 'ALREADY_UNDONE', 'CHANGE_NEEDED'].includes(error.code))
      throw error;
    forgetChange(step, number);
    if (error.code === 'CHANGE_NEEDED') throw error;
    return takeStep(step, requestId);
  }
}

export async function send(
  { requestId, gesture, overwrite }: Parcel,
  stored: StoredScene | null,
): Promise<Done> {
  if ('step' in gesture) return takeStep(gesture.step, requestId);
  if ('undo' in gesture) return undo(gesture.undo, requestId, 'undo');
  if (!stored)
    throw new Refusal([{ code: 'NOT_FOUND', message: 'The scene has been deleted or renamed.' }], false);
  const { id, name: scene } = stored;
  const collection = stored.collection.name;
  if ('edits' in gesture)
    return mutate(documents.EDIT_SCENE, {
      id,
      edits: gesture.edits,
      area: gesture.area,
      madeOn: gesture.seen,
      overwrite,
      requestId,
    });
  const guard = { requestId, seen: overwrite || !('seen' in gesture) ? null : gesture.seen };
  if ('area' in gesture) return mutate(documents.DESCRIBE_SCENE, { ...guard, id, area: gesture.area });
  if ('actor' in gesture) {
    const { index, ...change } = { ...gesture.actor, id, requestId };
    return index === undefined
      ? mutate(ADD_ACTOR, change)
      : mutate(UPDATE_ACTOR, { ...change, ...guard, index });
  }
  if ('accept' in gesture) return mutate(documents.ACCEPT_SPEAKERS, { id, requestId });

  const { text } = gesture;
  if ('line' in gesture) {
    const { language, ...times } = gesture.line;
    const line = { scene, ...times, words: text ? [{ language, text }] : [] };
    const { keys, ...done } = await mutate(documents.ADD_LINE, { collection, line, requestId });
    return { ...done, key: keys[0] };
  }
  if ('words' in gesture) {
    const { key, language } = gesture.words;
    const { table, raw = '' } = wordsIn(stored, key, language);
    const mark = raw.startsWith(DIALOGUE_MARK) ? DIALOGUE_MARK : '';
    return text === ''
      ? mutate(documents.REMOVE_WORDS, { ...guard, collection, key, language })
      : mutate(documents.SET_WORDS, {
          ...guard,
          input: { collection, key, language, table, text: mark + text },
        });
  }
  const { note } = gesture;
  const value = { [note.field]: text || null };
  if ('key' in note) return mutate(documents.SET_SPEAKER, { ...guard, ...value, collection, key: note.key });
  if ('model' in note)
    return mutate(documents.DESCRIBE_MODEL, { ...guard, ...value, collection, model: note.model });
  return mutate(documents.DESCRIBE_SCENE, { ...guard, ...value, id });
}
