import type { GameLimits } from './game-limits.js';
import type { CheckContext, WadSummary } from './rules/rule.js';
import type { TextSource } from './subtitle-text.js';

export const MODEL_EXTENSIONS = ['.dff', '.wdr', '.wdd', '.wft', '.mdl'];

/** What a game's archives are known to hold. */
export interface ArchiveContents {
  anyModels: boolean;
  anyWads: boolean;
  /** Takes file names in lower case. */
  holdsOneOf(fileNames: string[]): boolean;
  /** Undefined for a `.wad` that has not been read. */
  clipsOf(fileName: string): WadSummary | undefined;
}

export function checkContextOf(
  limits: GameLimits,
  texts: readonly TextSource[],
  archives: ArchiveContents,
): CheckContext {
  const hasWad = (name: string): boolean => archives.holdsOneOf([`${name.toLowerCase()}.wad`]);
  const hasModel = (name: string): boolean =>
    archives.holdsOneOf(MODEL_EXTENSIONS.map((extension) => name + extension));
  return {
    limits,
    texts: texts.length > 0 ? texts : undefined,
    hasWad: archives.anyWads ? hasWad : undefined,
    clipsOf: (name) => archives.clipsOf(`${name.toLowerCase()}.wad`),
    hasModel: archives.anyModels ? hasModel : undefined,
  };
}
