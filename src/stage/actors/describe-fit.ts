import { count } from '../../core/wording.js';
import type { MotionError } from './compare-motion.js';
import type { ActorFit } from './fit-actors.js';

export function motionErrorInWords({ metres, degrees, bone, timeMs }: MotionError): string {
  return `${(metres * 1000).toFixed(1)} mm and ${degrees.toFixed(3)}°, worst for "${bone}" at ${(timeMs / 1000).toFixed(3)} s`;
}

const OUTCOMES = {
  ADDED: 'joins the cast',
  CHANGED: 'changed',
  UNCHANGED: 'unchanged',
  OUTDATED: 'keeps its later edits',
  ABSENT: 'not taken from the file, so unchanged',
};

export function actorFitInWords({
  outcome,
  keyCount,
  worstError,
}: Omit<ActorFit, 'index' | 'model'>): string {
  const detail =
    worstError && `, with ${count(keyCount, 'key')}; off by at most ${motionErrorInWords(worstError)}`;
  return OUTCOMES[outcome] + (detail ?? '');
}

/** Tells the later actors of one model from the first, as in "csgull (2)". */
export function numberedLabel(models: readonly string[], at: number): string {
  const rank = models.slice(0, at).filter((model) => model === models[at]).length;
  return `${models[at]}${rank > 0 ? ` (${rank + 1})` : ''}`;
}
