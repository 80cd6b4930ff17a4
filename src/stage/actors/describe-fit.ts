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
