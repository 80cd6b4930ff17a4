import type { Draft, Editor } from '../workspace/editor.js';
import { edgesOf } from './snap.js';

const USUAL_MS = 2000;

/** A new line, which ends before the next one starts. */
export function draftAt({ lines, clock, language }: Editor, wantedMs: number): Draft {
  const starts = lines.map((line) => edgesOf(line)[0]);
  const sceneTimeMs = Math.max(0, Math.round(wantedMs));
  const room = Math.min(clock.durationMs, ...starts.filter((start) => start > sceneTimeMs)) - sceneTimeMs;
  return { language, sceneTimeMs, durationMs: room < USUAL_MS / 4 ? USUAL_MS : Math.min(room, USUAL_MS) };
}
