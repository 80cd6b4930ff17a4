import type { SampledShot } from '../../src/site/plots/camera-track.js';
import type { Clock } from './clock.js';
import { all } from './dom.js';

const FRAME_MS = 1000 / 30;

/** The clock counts whole milliseconds, so a frame's time is the first of those within it. */
function frameFrom(timeMs: number, by: number): number {
  return Math.ceil((Math.floor(timeMs / FRAME_MS + 1e-6) + by) * FRAME_MS - 1e-6);
}

function shotFrom(shots: SampledShot[], { timeMs, durationMs }: Clock, by: number): number {
  const starts = shots.map(({ startMs, poses }) => poses[0]?.timeMs ?? startMs);
  return by > 0
    ? (starts.find((start) => start > timeMs) ?? durationMs)
    : (starts.findLast((start) => start < timeMs) ?? 0);
}

export function enableSteps(stage: HTMLElement, clock: Clock, shots: SampledShot[]): void {
  for (const button of all(stage, '[data-step]')) {
    const by = Number(button.dataset.by);
    button.addEventListener('click', () => {
      clock.pause();
      clock.seek(button.dataset.step === 'shot' ? shotFrom(shots, clock, by) : frameFrom(clock.timeMs, by));
    });
  }
}
