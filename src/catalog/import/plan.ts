import type { Diagnostic } from '../../core/diagnostic.js';
import type { SceneList } from '../../formats/scene-list/read.js';
import { gameLimits, type GameLimits } from '../../scenes/game-limits.js';
import type { OpenArchive } from './archives.js';
import type { Destination } from './destination.js';
import type { Source } from '../../disk/source.js';

export interface PlannedFile {
  source: Source;
  name: string;
  slot: string;
  /** Filled once the catalog holds these bytes. */
  storedAs?: string;
}

export interface PlannedScene {
  destination: Destination;
  name: string;
  files: PlannedFile[];
}

export interface PlannedText {
  destination: Destination;
  language: string;
  file: PlannedFile;
}

export interface PlannedXFile {
  collection: string;
  file: PlannedFile;
}

export interface PlannedList extends SceneList {
  destination: Destination;
  source: Source;
}

export interface PlannedArchive extends OpenArchive {
  destination: Destination;
  /** The scene file that an entry becomes, by its position. */
  files: Map<number, PlannedFile>;
}

/** What an import will do, decided from names and first bytes alone. `check` works from the same plan. */
export interface Plan {
  lists: PlannedList[];
  texts: PlannedText[];
  archives: PlannedArchive[];
  scenes: PlannedScene[];
  xFiles: PlannedXFile[];
  diagnostics: Diagnostic[];
}

export function isEmptyPlan({ lists, texts, archives, scenes, xFiles }: Plan): boolean {
  return [lists, texts, archives, scenes, xFiles].every((items) => items.length === 0);
}

export function archiveSizeProblems(
  { role, entries, destination }: PlannedArchive,
  raised?: GameLimits,
): Diagnostic[] {
  const { archiveEntries = Infinity } = gameLimits(destination.game, raised);
  if (role !== 'CUTSCENES' || entries.length <= archiveEntries) return [];
  const message = `It has ${entries.length} entries. The game drops those after the first ${archiveEntries}.`;
  return [{ severity: 'WARNING', code: 'TOO_MANY_ENTRIES', message }];
}
