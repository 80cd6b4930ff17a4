import type { MovingJaw } from '../../../scenes/moving-jaws.js';
import { sceneFacts } from '../../db/sql/scenes.js';
import type { SqlOnly } from '../../db/store.js';
import type { CastNotes } from './notes.js';

export const JAWS_FACT = 'moving jaws';

export interface SpeakerGuess extends Omit<MovingJaw, 'key'> {
  /** The model's character, or with none the model's own name. */
  speaker: string;
}

export function movingJawsIn(db: SqlOnly, sceneIds: number[]): (MovingJaw & { sceneId: number })[] {
  return sceneFacts(db, sceneIds, JAWS_FACT).flatMap(({ assetId: sceneId, value }) =>
    (JSON.parse(value) as MovingJaw[]).map((jaw) => ({ ...jaw, sceneId })),
  );
}

/** Null for a line that has its speaker. `jaws` are those of its scene. */
export function guessFor(key: string, jaws: readonly MovingJaw[], notes: CastNotes): SpeakerGuess | null {
  const jaw = jaws.find((own) => own.key === key.toLowerCase());
  if (!jaw || notes.speakers.has(jaw.key)) return null;
  return {
    model: jaw.model,
    confidence: jaw.confidence,
    speaker: notes.noteOn(jaw.model).character ?? jaw.model,
  };
}
