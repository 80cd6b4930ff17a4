import type { Triple } from '../../animation/model/model.js';
import type { Code } from '../../core/codes/index.js';
import type { Severity } from '../../core/diagnostic.js';
import {
  TRACK_NAMES,
  type CameraDialect,
  type CameraKey,
  type TrackName,
} from '../../formats/camera/document.js';
import type { Part } from '../../formats/gta4-cut/document.js';
import type { GameLimits } from '../game-limits.js';
import type { SceneRole } from '../scene-file.js';
import type { Scene } from '../scene.js';
import type { TextSource } from '../subtitle-text.js';
import type { Placed } from '../set.js';

/** What lies outside the scene. Each look-up is absent when the files behind it are. */
export interface CheckContext {
  limits: GameLimits;
  texts?: readonly TextSource[];
  hasWad?: (name: string) => boolean;
  hasModel?: (name: string) => boolean;
  map?: KnownMap;
  clipsOf?: (wadName: string) => WadSummary | undefined;
}

/** What the rules ask of a game's map. */
export interface KnownMap {
  /** The names in its `effects.fxp`, if it has one. */
  effects: readonly string[];
  /** How many objects it has. */
  size: number;
  around(points: readonly Triple[], reach: number): Placed[];
}

/** The clips of a `.wad`, with their names in lower case. */
export type WadSummary = { name: string; frameCount: number; isCamera: boolean }[];

export interface Finding {
  /** STRICT is a warning in a file that we are given, and an error when an edit would add it. */
  severity: Severity | 'STRICT';
  /** The fault, then what the game will do. */
  message: string;
  role?: SceneRole;
  /** Index of the line, from 0. */
  at?: number;
  /** Tells this fault from others of its code when an edit is reviewed. */
  about?: string;
  /** How bad it is, such as the number of rows past a limit. An edit may not make it worse. */
  weight?: number;
}

export interface Rule {
  code: Code;
  /** It is reported only when an edit adds it. */
  editsOnly?: boolean;
  /** The games' own files break it, so an import only counts it. */
  inStockScenes?: boolean;
  check(scene: Scene, context: CheckContext): Iterable<Finding>;
}

export const OVERWRITES_MEMORY = 'The game does not check, and will overwrite other memory.';

export function gta4Parts(scene: Scene): Part[] {
  return scene.format === 'gta4' ? (scene.cut?.parts ?? []) : [];
}

export interface TrackView {
  track: TrackName;
  keys: CameraKey[];
  dialect: CameraDialect;
  /** Starts a finding about one key of this track. */
  onKey: (index: number) => Pick<Finding, 'role' | 'at' | 'about'>;
}

export function cameraTracks({ camera }: Scene): TrackView[] {
  if (!camera) return [];
  return TRACK_NAMES.map((track) => ({
    track,
    keys: camera.keys[track],
    dialect: camera.dialect,
    onKey: (index) => ({ role: 'dat', at: camera.blocks[track]?.rows[index]?.at, about: track }),
  }));
}

/** One warning for many rows, for what the game's own files often do. */
export function warnOnce(rows: readonly { at?: number }[], describe: (count: string) => string): Finding[] {
  const [first] = rows;
  if (!first) return [];
  const count = rows.length === 1 ? '' : ` (the first of ${rows.length})`;
  return [{ severity: 'WARNING', role: 'cut', at: first.at, weight: rows.length, message: describe(count) }];
}
