import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { sameName } from '../../../src/scenes/records.js';
import { mutate } from '../api.js';
import {
  ADD_LINE,
  EDIT_SCENE,
  REMOVE_WORDS,
  REVERT_SCENE,
  SET_WORDS,
  type StoredScene,
} from './documents.js';

export interface Words {
  key: string;
  language: string;
  table?: string;
  /** With its markup. Null for none. */
  raw: string | null;
}

/** One gesture, as plain data, so that it can wait for the server and survive a reload. */
export type Gesture =
  | { edits: SceneEdit[] }
  | { words: Words }
  | { line: { sceneTimeMs: number; durationMs: number; language: string; text: string } }
  | { revertTo: number };

export interface Done {
  /** The scene's id, which a revert past a renaming changes. */
  id?: string;
  /** The key of a new line. */
  key?: string;
  warnings?: { code: string; message: string }[];
}

export function wordsIn(
  { subtitles }: StoredScene,
  key: string,
  language: string,
): Words & { text: string | null } {
  const found = subtitles
    .find((subtitle) => sameName(subtitle.key, key))
    ?.translations.find((own) => own.language === language);
  return { key, language, table: found?.table, raw: found?.raw ?? null, text: found?.text ?? null };
}

/** Stores a gesture, unless the scene or its text is no longer as `stored` has it. */
export async function send(gesture: Gesture, stored: StoredScene): Promise<Done> {
  const { id, revision, name } = stored;
  const collection = stored.collection.name;
  if ('edits' in gesture) return mutate(EDIT_SCENE, { id, revision, edits: gesture.edits });
  if ('revertTo' in gesture)
    return { id: (await mutate(REVERT_SCENE, { id, revision, to: gesture.revertTo })).scene?.id };
  if ('line' in gesture) {
    const { language, text, ...times } = gesture.line;
    const words = text && stored.collection.languages.includes(language) ? [{ language, text }] : [];
    const { keys, warnings } = await mutate(ADD_LINE, { collection, line: { scene: name, ...times, words } });
    return { key: keys[0], warnings };
  }
  const { key, language, table, raw } = gesture.words;
  const guard = {
    revision: stored.collection.textFiles.find((text) => text.language === language)?.revision ?? 0,
  };
  if (raw !== null)
    return mutate(SET_WORDS, { ...guard, input: { collection, key, language, table, text: raw } });
  await mutate(REMOVE_WORDS, { ...guard, collection, key, language });
  return {};
}

/** The gesture that takes another back. `before` is the scene as it was. */
export function inverseOf(gesture: Gesture, before: StoredScene): Gesture {
  if (!('words' in gesture)) return { revertTo: before.revision };
  const { text: _, ...words } = wordsIn(before, gesture.words.key, gesture.words.language);
  return { words };
}

/** The revision that undoing leads to when the page itself has done nothing: reverts are passed over, as they are undoings. */
export function revisionBefore({ id, revision, revisions, collection }: StoredScene): number | undefined {
  const origin = (number: number): number => {
    const own = revisions.find((past) => past.number === number);
    if (own?.kind !== 'REVERT') return number;
    return / to 0$|Drop$/.test(own.summary) ? 0 : own.parent?.id === id ? origin(own.parent.number) : number;
  };
  const current = origin(revision);
  const first = revisions.find(({ number }) => number === 1);
  const startsFromGame =
    collection.base !== null && first?.parent?.id.startsWith(`${collection.base}/`) && first.kind === 'EDIT';
  return current > 1 ? origin(current - 1) : current === 1 && startsFromGame ? 0 : undefined;
}
