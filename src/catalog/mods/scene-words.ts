// A scene's words lie in its mod's texts, which are parts of their own. These make them go and come back with it.
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { sameCodes } from '../../formats/gxt/differences.js';
import { findString, idOfKey } from '../../formats/gxt/look-up.js';
import { type Collection, gameCollectionOf, requireCollection } from '../contents/collections.js';
import { keysOfScene } from '../contents/look-ups/changes.js';
import { scenesShowing } from '../contents/look-ups/scenes.js';
import type { StoredScene } from '../contents/stored-scene.js';
import { textsOf } from '../contents/text/game-text.js';
import { changedLinesOf } from '../contents/text/own-text.js';
import { type OwnLine, placeOfLine } from '../contents/text/stored-lines.js';
import { assetWithId } from '../db/sql/assets.js';
import type { revisionsOfChanges } from '../db/sql/history.js';
import type { Db } from '../db/store.js';
import type { NewFileRevision, Provenance } from '../history/commit.js';
import { TextDraft } from '../history/text-draft.js';
import { linesGarbledSince } from './font-changes.js';
import type { TextPart } from './part.js';
import { partAt } from './parts.js';

export const otherSceneShowing = (db: Db, mod: Collection, name: string, key: string): string | undefined =>
  scenesShowing(db, mod, key).find((scene) => scene !== name);

/** Takes away a mod's words for those of a scene's keys that no other scene shows. */
export function wordsLeaving(
  db: Db,
  mod: Collection,
  name: string,
  keys: readonly string[],
  provenance: Provenance,
): NewFileRevision[] {
  const unshared = keys.filter((key) => !otherSceneShowing(db, mod, name, key));
  return textsOf(db, mod).flatMap(({ language }) => {
    const draft = TextDraft.open(db, mod, language);
    draft.drop(unshared);
    return draft.revisions(provenance);
  });
}

/** The keys of a mod's scene that its game knows nothing of. The game may show the others outside any scene. */
export function addedKeysOf(db: Db, mod: Collection, name: string): string[] {
  const game = requireCollection(db, gameCollectionOf(mod));
  const [shown, texts] = [keysOfScene(db, game, name), textsOf(db, game)];
  return keysOfScene(db, mod, name).filter(
    (key) => !shown.includes(key) && texts.every(({ gxt }) => findString(gxt, key).length === 0),
  );
}

function refuseTakenKey(db: Db, { asset, collection }: StoredScene, key: string): void {
  const other = otherSceneShowing(db, collection, asset.name, key);
  if (other)
    throw new InputError(
      'KEY_TAKEN',
      `"${asset.name}" would lose its words for ${key}, because "${other}" now has other words under that key. Give the line of "${other}" another key first.`,
    );
}

/** The words for `keys` that went with a scene in the revisions `dropping`, unless they have been set again since. */
export function wordsReturning(
  db: Db,
  stored: StoredScene,
  dropping: ReturnType<typeof revisionsOfChanges>,
  keys: readonly string[],
  provenance: Provenance,
): { words: NewFileRevision[]; warnings: Diagnostic[] } {
  const { collection, game } = stored;
  const { text: format } = GAMES[game];
  const wanted = new Map(keys.map((key) => [idOfKey(format, key), key.toUpperCase()]));
  const warnings: Diagnostic[] = [];
  const words = dropping.flatMap(({ assetId, number, changeNumber, name: language }) => {
    const [text] = assetWithId(db, assetId);
    const linesAt = (at?: number): Map<string, OwnLine> => {
      const part = partAt(db, text, at) as TextPart | undefined;
      const lines = part ? changedLinesOf(db, game, part) : [];
      return new Map(lines.map((line) => [placeOfLine(format, line), line]));
    };
    const [left, held] = [linesAt(number), linesAt()];
    const draft = TextDraft.open(db, collection, language);
    for (const [place, line] of linesAt(number - 1)) {
      const [key, now] = [wanted.get(idOfKey(format, line.key)), held.get(place)];
      if (!key || left.has(place)) continue;
      if (!now) draft.put({ ...line, key });
      else if (!sameCodes(now.codes, line.codes)) refuseTakenKey(db, stored, key);
    }
    warnings.push(...linesGarbledSince(db, collection, changeNumber, language, draft.edits));
    return draft.revisions(provenance);
  });
  return { words, warnings };
}
