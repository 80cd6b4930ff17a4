import { isAddOn } from '../../../formats/gxt/add-ons.js';
import { codesIn, sameCodes } from '../../../formats/gxt/differences.js';
import { MAIN_TABLE } from '../../../formats/gxt/document.js';
import { tablesFor } from '../../../scenes/subtitle-text.js';
import type { Db } from '../../db/store.js';
import type { Collection } from '../collections.js';
import { gameTextOf, textsOf } from '../text/game-text.js';
import { looseTextsOf, overrideIn } from '../text/loose-text.js';
import { keyedSubtitlesOf } from './scene-contents.js';
import { scenesWithInherited } from './scenes.js';

export interface LineProgress {
  language: string;
  /** The lines that scenes show, each key once. */
  total: number;
  /** Those that still read as the original, or have no words. */
  unchanged: number;
}

/** How far a mod's translation has come. The original of a language that the game lacks is its American. */
export function lineProgressOf(db: Db, mod: Collection, languages?: readonly string[]): LineProgress[] {
  const texts = mod.base
    ? textsOf(db, mod).filter((text) => !isAddOn(text) && (languages?.includes(text.language) ?? true))
    : [];
  if (texts.length === 0) return [];
  const scenes = keyedSubtitlesOf(
    db,
    scenesWithInherited(db, mod).map(({ assetId }) => assetId),
    mod,
  );
  const loose = looseTextsOf(db, mod).filter(({ file }) => file.collection === mod.name);
  return texts.map((text) => {
    const original = gameTextOf(db, mod, text.language) ?? gameTextOf(db, mod, 'american');
    const isUnchanged = new Map<string, boolean>();
    for (const subtitles of scenes.values())
      for (const [at, table] of tablesFor(text, subtitles).entries()) {
        const line = { table: table ?? MAIN_TABLE, key: subtitles[at]?.key.toUpperCase() ?? '' };
        const codes = overrideIn(loose, line.key)?.codes ?? codesIn(text.gxt, line);
        isUnchanged.set(
          `${line.table} ${line.key}`,
          !codes || sameCodes(codes, original && codesIn(original.gxt, line)),
        );
      }
    return {
      language: text.language,
      total: isUnchanged.size,
      unchanged: [...isUnchanged.values()].filter(Boolean).length,
    };
  });
}
