import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Clock } from '../../player/clock.js';
import type { Viewpoint } from '../../player/screen.js';

export type View = Viewpoint | 'plan' | 'video';

/** What an address can say of the player. What it leaves out is as the page opens. */
export interface Bookmark {
  timeMs?: number;
  view?: View;
  language?: string;
}

const VIEWS: View[] = ['lens', 'orbit', 'plan', 'video'];
// Safari throws past 100 changes of the address in 30 seconds.
const WRITE_EVERY_MS = 350;

/** From `#t=12.5&view=plan&language=french`, or from the anchor of a line or a shot. */
export function bookmarkIn(hash: string): Bookmark {
  const anchor = document.getElementById(hash.slice(1));
  if (anchor?.dataset.from !== undefined) {
    const language = anchor.closest<HTMLElement>('[data-language]')?.dataset.language;
    return { timeMs: Math.ceil(Number(anchor.dataset.from)), language };
  }
  const fields = new URLSearchParams(hash.slice(1));
  const seconds = parseFloat(fields.get('t') ?? '');
  return {
    timeMs: Number.isFinite(seconds) ? Math.round(seconds * 1000) : undefined,
    view: VIEWS.find((view) => view === fields.get('view')),
    language: fields.get('language') ?? undefined,
  };
}

export function addressOf({ timeMs = 0, view, language }: Bookmark): string {
  const fields = Object.entries({ t: String(timeMs / 1000), view, language });
  const hash = new URLSearchParams(
    fields.filter((field): field is [string, string] => field[1] !== undefined),
  );
  return new URL(`#${hash}`, location.href).href;
}

/** Writes the player's state into the address whenever it changes, so that it can be reloaded and gone back to. */
export function useAddress(clock: Clock, state: Omit<Bookmark, 'timeMs'>): void {
  const written = useRef(addressOf({ ...state, timeMs: clock.timeMs }));
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const write = (): void => {
      clearTimeout(timer);
      timer = undefined;
      const address = addressOf({ ...state, timeMs: clock.timeMs });
      if (address !== written.current) history.replaceState(null, '', (written.current = address));
    };
    const stop = clock.watch(() => (timer ??= setTimeout(write, WRITE_EVERY_MS)));
    // A click may leave the page before the timer runs.
    addEventListener('click', write, true);
    return () => {
      stop();
      clearTimeout(timer);
      removeEventListener('click', write, true);
    };
  }, [state.view, state.language]);
}
