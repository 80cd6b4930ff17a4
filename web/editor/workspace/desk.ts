import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { TrackName } from '../../../src/formats/camera/document.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import type { CameraPose } from '../../../src/scenes/camera/pose.js';
import type { Shot } from '../../../src/scenes/camera/shots.js';
import type { Scene } from '../../../src/scenes/scene.js';
import { subtitlesOf, type Subtitle } from '../../../src/scenes/subtitles.js';
import type { Clock } from '../../player/clock.js';
import { wordsIn, type Action } from './actions.js';
import type { StoredScene } from './documents.js';
import { Session } from './session.js';

/** A subtitle, known by its key and its place among those with that key, which moving it does not change. */
export interface Line extends Subtitle {
  id: string;
  occurrence: number;
  /** Null where the language has none. */
  text: string | null;
}

export interface KeySelection {
  track: TrackName;
  index: number;
}

export type Tab = 'Line' | 'Camera' | 'Cast' | 'Records' | 'Notes' | 'Scene';

export interface Selection {
  tab: Tab;
  lines: string[];
  shot: number;
  key?: KeySelection;
}

/** What the lens's frame holds in the free view, in the scene's own coordinates. */
export interface FreeView {
  read(): CameraPose | undefined;
}

/** What every part of the workspace sees. */
export interface Desk {
  session: Session;
  stored: StoredScene;
  scene: Scene;
  clock: Clock;
  language: string;
  lines: Line[];
  shots: Shot[];
  selection: Selection;
  select(change: Partial<Selection>): void;
  freeView: FreeView;
}

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  return useContext(DeskContext) as Desk;
}

export const shotAtPlayhead = ({ shots, clock }: Desk): number =>
  shots.findLastIndex(({ startMs }) => startMs <= clock.timeMs);

export function linesOf(scene: Scene, stored: StoredScene, language: string): Line[] {
  const seen = new Map<string, number>();
  return subtitlesOf(scene).map((subtitle) => {
    const key = subtitle.key.toUpperCase();
    const occurrence = (seen.get(key) ?? 0) + 1;
    seen.set(key, occurrence);
    return { ...subtitle, id: `${key} ${occurrence}`, occurrence, text: wordsIn(stored, key, language).text };
  });
}

/** Moves the starts and the ends of lines. The one in front goes first, so that two of one key never pass each other. */
export function retimed(lines: readonly Line[], startByMs: number, endByMs: number): SceneEdit[] {
  if (startByMs === 0 && endByMs === 0) return [];
  return (startByMs > 0 ? lines.toReversed() : lines).map(({ key, occurrence, sceneTimeMs, durationMs }) => ({
    subtitleUpdate: {
      ofKey: key,
      occurrence,
      sceneTimeMs: startByMs === 0 ? undefined : Math.round(sceneTimeMs) + startByMs,
      durationMs: durationMs + endByMs - startByMs,
    },
  }));
}

export function removals(lines: readonly Line[]): SceneEdit[] {
  return lines.toReversed().map(({ key, occurrence }) => ({ subtitleRemoveByKey: { key, occurrence } }));
}

/** Words as they are typed: with line breaks, and without the dialogue mark. Other markup stays. */
export function typedWords({ stored, language }: Desk, key: string): string {
  return (wordsIn(stored, key, language).raw ?? '').replace(/^~z~/, '').replaceAll('~n~', '\n');
}

export function wordsAction({ stored, language }: Desk, key: string, typed: string): Action {
  const { table, raw } = wordsIn(stored, key, language);
  const mark = (raw ?? '~z~').startsWith('~z~') ? '~z~' : '';
  return { words: { key, language, table, raw: typed === '' ? null : mark + typed } };
}
