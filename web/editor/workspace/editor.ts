import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { TrackName } from '../../../src/formats/camera/document.js';
import type { Vec3 } from '../../../src/formats/records/fields.js';
import { asTyped } from '../../../src/formats/sheet/words.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import type { CameraPose } from '../../../src/scenes/camera/pose.js';
import type { Shot } from '../../../src/scenes/camera/shots.js';
import type { Scene } from '../../../src/scenes/scene.js';
import { hasScriptLines } from '../../../src/scenes/script-lines/lines.js';
import { subtitlesOf, type Subtitle } from '../../../src/scenes/subtitles.js';
import type { Clock } from '../../player/clock.js';
import type { Viewpoint } from '../../player/screen.js';
import type { Track } from '../sound/use-track.js';
import type { TextEntry } from '../ui/field.js';
import type { StoredScene } from './documents.js';
import { wordsIn, type Version } from './gestures.js';
import type { Session } from './session.js';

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

/** Words being typed on the timeline: for a line that is there, or for a new one. */
export interface Draft {
  sceneTimeMs: number;
  durationMs: number;
  language: string;
  key?: string;
  occurrence?: number;
}

export type Tab = 'Line' | 'Camera' | 'Cast' | 'Actors' | 'Set' | 'Records' | 'Notes' | 'Scene';

export interface Selection {
  tab: Tab;
  lines: string[];
  shot: number;
  key?: KeySelection;
  draft?: Draft;
  /** The form that is open under Records. */
  record?: { name: keyof SceneEdit; part: number; section: number | null };
  viewpoint: Viewpoint;
  /** An object of the map, and where it was clicked. */
  picked?: { model: string; position: Vec3; spot?: { point: Vec3; area: number } };
}

/** What the lens's frame holds in the free view, in the scene's own coordinates. */
export interface FreeView {
  read(): CameraPose | undefined;
}

/** What every part of the workspace sees. */
export interface Editor {
  session: Session;
  stored: StoredScene;
  scene: Scene;
  /** What `scene` is, for an edit that is worked out now and sent later. */
  version: Version | undefined;
  clock: Clock;
  language: string;
  lines: Line[];
  shots: Shot[];
  selection: Selection;
  select(change: Partial<Selection>): void;
  freeView: FreeView;
  track: Track;
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  return useContext(EditorContext) as Editor;
}

export const shotAtPlayhead = ({ shots, clock }: Editor): number =>
  shots.findLastIndex(({ startMs }) => startMs <= clock.timeMs);

export const selectedLines = ({ lines, selection }: Editor): Line[] =>
  lines.filter(({ id }) => selection.lines.includes(id));

/** The free view comes with the camera's panel, and with the focus, so that the arrows orbit at once. */
export function lookFrom(editor: Editor, viewpoint: Viewpoint): void {
  editor.select({ viewpoint });
  if (viewpoint === 'lens') return;
  if (!['Set', 'Actors'].includes(editor.selection.tab))
    editor.select({ tab: 'Camera', shot: shotAtPlayhead(editor) });
  document.querySelector<HTMLElement>('.picture .canvas')?.focus();
}

export function linesOf(scene: Scene, stored: StoredScene, language: string): Line[] {
  const seen = new Map<string, number>();
  return subtitlesOf(scene).map((subtitle) => {
    const key = subtitle.key.toUpperCase();
    const occurrence = (seen.get(key) ?? 0) + 1;
    seen.set(key, occurrence);
    return {
      ...subtitle,
      id: `${key} ${occurrence}`,
      occurrence,
      text: wordsIn(stored, key, language).text ?? null,
    };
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

/** For a field that holds a line's words in one language. */
export function wordsField(
  { session, stored }: Editor,
  key: string,
  language: string,
): { name: string; value: string; save: (typed: string, entry: TextEntry) => Promise<unknown> } {
  return {
    name: `Words (${language})`,
    value: asTyped(wordsIn(stored, key, language).raw ?? ''),
    save: (typed, { name, was }) =>
      session.perform({ words: { key, language }, text: typed.trim(), seen: was.trim() }, name),
  };
}

export const nameOfLine = ({ key, occurrence = 1 }: { key: string; occurrence?: number }): string =>
  `Line ${key.toUpperCase()}${occurrence > 1 ? ` (${occurrence})` : ''}`;

export function whyNoLines(scene: Scene): string {
  if (scene.cut) return 'This scene has no lines yet. Add one on the timeline.';
  if (!hasScriptLines(scene)) return 'This scene has no .cut, and so no subtitles of its own.';
  return scene.script
    ? 'The mission script shows no lines in this scene.'
    : 'This game keeps its subtitles in data/main.scm. Import the game’s folder to see them.';
}
