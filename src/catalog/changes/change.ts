import type { Diagnostic } from '../../core/diagnostic.js';
import type { TextLine } from '../../formats/gxt/edit.js';
import type { RevisionKind } from '../../generated/prisma/client.js';
import { gxtFile } from '../../kinds/gxt.js';
import type { StandaloneKind } from '../../kinds/kind.js';
import type { Difference } from '../../scenes/compare/difference.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import type { Scene } from '../../scenes/scene.js';
import type { Asset, RevisionKey, StoredFile } from '../contents/assets.js';

/** What a revision records of how it came about. */
export interface Provenance {
  kind: RevisionKind;
  summary: string;
  /** The revision that its files were made from, where that is not the one before. */
  parent?: RevisionKey;
}

export interface SceneChange extends Provenance {
  collection: string;
  /** Under which the scene is stored until now. */
  name: string;
  before: Scene;
  /** One with no files is a deletion. */
  after: Scene;
  /** What the rules compare the result with. Null for files that are taken as they are, faults and all. */
  baseline: Scene | null;
  /** In a merge: the other side, whose faults do not count against the result either. */
  otherBaseline?: Scene;
  /** Where the baseline stands, if it comes from another collection. */
  baselineCollection?: string;
  /** The game's files among a mod's. They become its own only once they are changed. */
  borrowed?: readonly SceneFile[];
  /** For a deletion in a mod: whether the game's scene goes too, or shows again. Stored even if no file differs. */
  hidesGame?: boolean;
}

export interface FileChange extends Provenance {
  collection: string;
  fileKind: StandaloneKind;
  name: string;
  file: SceneFile | StoredFile | null;
  /** The file as its kind reads it, if that is at hand. */
  document?: unknown;
  /** For a GXT: all the lines that lie over the file. */
  lines?: readonly TextLine[];
  differences: readonly Difference[];
}

/** One new revision of one scene or file. */
export type Change = SceneChange | FileChange;

export interface Outcome {
  /** Under which the scene or file is stored now. */
  id: string;
  /** Undefined if there was nothing to store. */
  asset?: Asset;
  /** What differs, in words. */
  words: string[];
  warnings: Diagnostic[];
}

/** What a commit of many changes tells its caller. */
export interface ChangeReport {
  changed: { id: string; changes: string[] }[];
  warnings: Diagnostic[];
}

export function changeReportOf(
  outcomes: readonly Outcome[],
  warnings: readonly Diagnostic[] = [],
): ChangeReport {
  return {
    changed: outcomes.flatMap(({ id, asset, words }) =>
      asset ? [{ id: asset.kind === gxtFile.assetKind ? `${id}.gxt` : id, changes: words }] : [],
    ),
    warnings: [...warnings, ...outcomes.flatMap((outcome) => outcome.warnings)],
  };
}
