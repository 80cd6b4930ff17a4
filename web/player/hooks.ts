import { useEffect, useLayoutEffect, useReducer, useState } from 'preact/hooks';
import { Clock } from './clock.js';

export interface Watchable {
  watch(watcher: () => void): () => void;
}

/** Redraws whenever the subject says that it has changed. */
export function useWatched(subject: Watchable): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => subject.watch(() => redraw()), [subject]);
}

/** One clock for as long as the component lasts. It keeps its time, and plays on, when its length changes. */
export function useClock(durationMs: number, startMs = 0): Clock {
  const [clock] = useState(() => {
    const made = new Clock(Infinity);
    made.seek(startMs);
    return made;
  });
  clock.durationMs = Math.ceil(durationMs);
  useEffect(() => () => clock.pause(), []);
  return clock;
}
