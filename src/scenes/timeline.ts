import type { Part, Section } from '../formats/gta4-cut/document.js';
import { GTA4 } from '../formats/gta4-cut/records.js';
import { lastOf } from '../formats/records/scope.js';
import { cameraDurationMs } from './camera/timing.js';
import type { Scene } from './scene.js';

export const FRAME_MS = 1000 / 30;
/** Shipped durations are printed 32-bit floats, a little off the exact frame time. */
export const DURATION_TOLERANCE_MS = 0.05;

export interface Span {
  startMs: number;
  durationMs: number;
}

/** Files give times to six decimals; sums should not show more. */
export const tidy = (value: number): number => Math.round(value * 1e6) / 1e6;

function backToBack(durations: number[]): Span[] {
  let startMs = 0;
  return durations.map((durationMs) => {
    const span = { startMs, durationMs };
    startMs = tidy(startMs + durationMs);
    return span;
  });
}

const endOf = (spans: Span[]): number => tidy(spans.reduce((sum, span) => sum + span.durationMs, 0));

export function sectionDurationMs(section: Section): number | null {
  return lastOf(section, GTA4.duration)?.ms ?? null;
}

/** On the part's clock. */
export function sectionSpans(part: Part): Span[] {
  return backToBack(part.sections.map((section) => sectionDurationMs(section) ?? 0));
}

/** On the scene's clock. A classic scene is one part, endless when no camera says otherwise. */
export function partSpans(scene: Scene): Span[] {
  if (scene.format !== 'gta4') return [{ startMs: 0, durationMs: sceneDurationMs(scene) ?? Infinity }];
  return backToBack(scene.cut?.parts.map((part) => endOf(sectionSpans(part))) ?? []);
}

export function sceneDurationMs(scene: Scene): number | null {
  if (scene.format === 'gta4') return scene.cut ? endOf(partSpans(scene)) : null;
  return scene.camera ? cameraDurationMs(scene.camera.keys) : (scene.storiesCameraMs ?? null);
}

export function frameBoundaries(part: Part): number[] {
  return lastOf(part, GTA4.header)?.frames ?? [];
}

/** Each section after the first plays one frame less than its boundaries span. */
export function framesLost(sectionIndex: number): number {
  return sectionIndex === 0 ? 0 : 1;
}
