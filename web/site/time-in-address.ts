import type { Clock } from './clock.js';

// Safari throws past 100 changes of the address in 30 seconds.
const WRITE_EVERY_MS = 350;

/** The time that the address names: as `#t=12.5` in seconds, or as a line of the transcript. */
function timeInAddress(): number | null {
  const seconds = /^#t=(\d+(?:\.\d+)?)$/.exec(location.hash)?.[1];
  if (seconds) return Math.round(Number(seconds) * 1000);
  const lineMs = document.getElementById(location.hash.slice(1))?.dataset.from;
  return lineMs === undefined ? null : Math.ceil(Number(lineMs));
}

/** Keeps the clock and the address in step, so that a moment can be shared and gone back to. */
export function keepTimeInAddress(clock: Clock): void {
  let timer: number | undefined;
  let settledMs = 0;

  function write(): void {
    clearTimeout(timer);
    timer = undefined;
    if (clock.timeMs === settledMs) return;
    settledMs = clock.timeMs;
    if (timeInAddress() !== settledMs) history.replaceState(null, '', `#t=${settledMs / 1000}`);
  }

  function read(): void {
    document.getElementById(location.hash.slice(1))?.closest('.language')?.setAttribute('open', '');
    clock.seek(timeInAddress() ?? clock.timeMs);
    settledMs = clock.timeMs;
  }

  read();
  addEventListener('hashchange', read);
  clock.watch(() => (timer ??= setTimeout(write, WRITE_EVERY_MS)));
  // A click may leave the page before the timer runs.
  addEventListener('click', write, { capture: true });
}
