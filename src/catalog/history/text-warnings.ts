import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { isClassic } from '../../core/game.js';
import { shortened } from '../../core/wording.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { addOnOf, isAddOn } from '../../formats/gxt/add-ons.js';
import { codesIn } from '../../formats/gxt/differences.js';
import { MAIN_TABLE } from '../../formats/gxt/document.js';
import { tableNamed } from '../../formats/gxt/edit.js';
import { checkFont } from '../../formats/gxt/font-check.js';
import { LAYOUTS } from '../../formats/gxt/layouts.js';
import { findString, isNameless } from '../../formats/gxt/look-up.js';
import type { Collection } from '../contents/collections.js';
import { scenesShowing } from '../contents/look-ups/scenes.js';
import { layersOf } from '../contents/overlay.js';
import { textsOf, textSourcesOf } from '../contents/text/game-text.js';
import { scenesQuoting } from '../db/sql/indexing.js';
import type { Db } from '../db/store.js';
import type { TextDraft } from './text-draft.js';

/** What may keep new strings from showing. It is called once the draft is stored. */
export function warningsAbout(db: Db, collection: Collection, draft: TextDraft): Diagnostic[] {
  const { gxt, language } = draft.text;
  const added = draft.edits.filter((line) => line.codes && !codesIn(gxt, line) && !isNameless(line.key));
  const longest = (isClassic(gxt.layout) ? CLASSIC.text : GTA4.text).fields.key.maxLength ?? Infinity;
  const warning = (code: Code, names: string[], say: (listed: string) => string): Diagnostic[] =>
    names.length > 0
      ? [{ severity: 'WARNING', code, message: say(shortened([...new Set(names)], 8).join(', ')) }]
      : [];
  const all = added.length > 0 || LAYOUTS[gxt.layout].addOnEndings ? textsOf(db, collection) : [];
  const texts = all.filter((text) => !isAddOn(text));
  const addOns = all.filter((text) => addOnOf(gxt.layout, text.language)?.language === language);
  const quoting = scenesQuoting(
    db,
    draft.edits.map(({ key }) => key.toLowerCase()),
    layersOf(collection),
  );
  const shared = (new Set(quoting.map(({ name }) => name)).size > 1 ? draft.edits : []).flatMap(({ key }) => {
    const scenes = scenesShowing(db, collection, key);
    return scenes.length > 1 ? [`${key} (${shortened(scenes, 3).join(', ')})`] : [];
  });
  return [
    ...warning(
      'SHARED_KEY',
      shared,
      (keys) => `More than one scene shows ${keys}, so the words change in all of them.`,
    ),
    ...warning(
      'KEY_TOO_LONG',
      added.flatMap(({ key }) => (key.length > longest ? [key] : [])),
      (keys) => `A subtitle's key has at most ${longest} characters, so no scene can show ${keys}.`,
    ),
    ...warning(
      'NEW_TABLE',
      added.flatMap(({ table }) => (tableNamed(gxt, table) ? [] : [table])),
      (tables) =>
        `${language}.gxt had no table ${tables}. The table has been added, but the game reads only a table that a script or scene names.`,
    ),
    ...addOns.flatMap((addOn) =>
      warning(
        'HIDDEN_BY_ADD_ON',
        draft.edits.flatMap(({ key }) => (codesIn(addOn.gxt, { key, table: MAIN_TABLE }) ? [key] : [])),
        (keys) =>
          `FusionFix shows the words of ${addOn.language}.gxt for ${keys}. Change them there too, as the language "${addOn.language}".`,
      ),
    ),
    ...texts.flatMap((other) =>
      warning(
        'LANGUAGE_LACKS_LINE',
        added.flatMap(({ key }) =>
          other.language === language || findString(other.gxt, key).length > 0 ? [] : [key],
        ),
        (keys) =>
          `${other.language}.gxt has no words for ${keys}. Players of that language will see nothing there.`,
      ),
    ),
  ];
}

/** For languages that have just been given a font map. */
export function fontWarningsOf(db: Db, collection: Collection, languages: readonly string[]): Diagnostic[] {
  return languages.flatMap((wanted) =>
    textSourcesOf(db, collection)
      .filter(({ language }) => language === wanted.toLowerCase())
      .flatMap(({ gxt, language }) => checkFont(gxt, language))
      .slice(0, 1),
  );
}
