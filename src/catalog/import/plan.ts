import type { GameChoice } from '../../core/collection-names.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import type { Source } from '../../disk/source.js';
import type { SceneList } from '../../formats/scene-list/read.js';
import { kindsPromisedBy } from '../../kinds/index.js';
import type { StandaloneKind } from '../../kinds/kind.js';
import { gameLimits, type GameLimits } from '../../scenes/game-limits.js';
import type { OpenArchive } from './archives.js';
import type { Destination } from './destination.js';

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

/** A file with a history of its own. */
export interface PlannedStandalone {
  kind: StandaloneKind;
  collection: string;
  /** Null for a kind that belongs to no game. */
  choice: GameChoice | null;
  assetName: string;
  file: PlannedFile;
  /** It is a copy of an entry of an archive that is itself kept, or is the game's. */
  isExtracted?: boolean;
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
  files: PlannedStandalone[];
  archives: PlannedArchive[];
  scenes: PlannedScene[];

  diagnostics: Diagnostic[];
}

export function isEmptyPlan({ lists, files, archives, scenes }: Plan): boolean {
  return [lists, files, archives, scenes].every((items) => items.length === 0);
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

/** A model archive is known by its entries, so one with none is one that could not be read. */
export function isUnreadModelArchive({ role, entries }: PlannedArchive): boolean {
  return role === 'MODELS' && entries.length === 0;
}

/** A model that cannot be used costs only that model, and fails no import that did not name it. */
export function faultIn(source: Source, diagnostic: Diagnostic): Diagnostic {
  const [kind] = kindsPromisedBy(source.path);
  const isMinor = !source.explicit && kind?.use === 'standalone' && kind.isAccessory;
  return isMinor ? { ...diagnostic, severity: 'WARNING' } : diagnostic;
}
