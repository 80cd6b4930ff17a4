import { InputError } from '../../core/input-error.js';
import { inSpokenOrder } from '../../render/spoken-line.js';
import { requireCollection, requireGame, type Collection } from '../contents/collections.js';
import { idOf } from '../contents/ids.js';
import { inScriptOrder, scenesAsPlayed } from '../contents/look-ups/missions.js';
import { castNotesIn } from '../contents/look-ups/notes.js';
import { guessFor, movingJawsIn, type SpeakerGuess } from '../contents/look-ups/speaker-guesses.js';
import { subtitlesSeenFrom } from '../contents/look-ups/subtitle-words.js';
import { scriptsOf } from '../contents/scripts.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import type { Db, Store } from '../db/store.js';
import { transact, type Guard } from '../history/transact.js';
import { storeNotes, type NoteResult } from './notes.js';

export interface GuessedLine extends SpeakerGuess {
  scene: string;
  key: string;
  text: string | null;
}

export interface GuessRequest {
  /** A scene, or a collection. */
  id: string;
  /** From 0 to 1. */
  leastConfidence?: number | null;
}

function scopeOf(
  db: Db,
  id: string,
): { collection: Collection; scenes: { assetId: number; name: string }[] } {
  if (/[/\\]/.test(id)) {
    const { asset, collection, seenFrom = collection } = requireStoredScene(db, id, { evenInherited: true });
    return { collection: seenFrom, scenes: [{ assetId: asset.id, name: asset.name }] };
  }
  const collection = requireCollection(db, id);
  requireGame(collection);
  return { collection, scenes: inScriptOrder(scenesAsPlayed(db, collection), scriptsOf(db, collection)) };
}

/** A guess for each line that has no speaker, and during which a jaw moves. A key has one speaker, so it comes once. */
export function guessSpeakers(db: Db, { id, leastConfidence }: GuessRequest): GuessedLine[] {
  const least = leastConfidence ?? 0;
  if (least < 0 || least > 1)
    throw new InputError('INVALID_VALUE', 'A confidence is from 0 to 1.', { field: ['leastConfidence'] });
  const { collection, scenes } = scopeOf(db, id);
  const notes = castNotesIn(db, collection);
  const lines = new Map<string, GuessedLine>();
  for (const { assetId, name } of scenes) {
    const jaws = movingJawsIn(db, [assetId]);
    const subtitles = jaws.length > 0 ? subtitlesSeenFrom(db, [assetId], collection.name) : [];
    for (const { key, translations = [] } of inSpokenOrder(subtitles)) {
      const guess = guessFor(key, jaws, notes);
      if (!guess || guess.confidence < least || lines.has(key.toLowerCase())) continue;
      const { text = null } =
        translations.find(({ language }) => language === 'american') ?? translations[0] ?? {};
      lines.set(key.toLowerCase(), {
        scene: idOf({ collectionName: collection.name, name }),
        key,
        ...guess,
        text,
      });
    }
  }
  return [...lines.values()];
}

/** Makes those guesses the lines' speakers, as one change. */
export function acceptGuesses(
  store: Store,
  { id, leastConfidence, ...guard }: GuessRequest & Guard,
): Promise<NoteResult> {
  return transact(store, 'speakersAccept', guard, (tx) => {
    const edits = guessSpeakers(tx, { id, leastConfidence }).map(({ key, speaker }) => ({
      field: 'LINE_SPEAKER' as const,
      subject: key,
      value: speaker,
    }));
    return { changes: storeNotes(tx, scopeOf(tx, id).collection, edits) };
  });
}
