import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { CLEO_TABLE } from '../../formats/fxt/read.js';
import { MAIN_TABLE } from '../../formats/gxt/document.js';
import { encodeString } from '../../formats/gxt/encode.js';
import { LAYOUTS } from '../../formats/gxt/layouts.js';
import { findString } from '../../formats/gxt/look-up.js';
import { plainTwinWarnings, withPlainTwins } from '../../formats/gxt/plain-twins.js';
import { asTyped, DIALOGUE_MARK } from '../../formats/sheet/words.js';
import type { Collection } from '../../generated/prisma/client.js';
import { gxtFile } from '../../kinds/gxt.js';
import { sameName } from '../../scenes/records.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { resolveTexts, tablesFor, type ResolvedText } from '../../scenes/subtitle-text.js';
import {
  findAsset,
  requirePastRevision,
  requireRevision,
  withBytesLoaded,
  type Asset,
} from '../contents/assets.js';
import { requireCollection } from '../contents/collections.js';
import { keyedSubtitlesOf } from '../contents/look-ups/scene-contents.js';
import { layersOf } from '../contents/overlay.js';
import { fileOfText, textsOf, textSourcesOf, type GameText } from '../contents/text/game-text.js';
import { ownTextOf } from '../contents/text/own-text.js';
import { scenesQuoting } from '../db/sql/indexing.js';
import type { Db, Store } from '../db/store.js';
import { commit } from '../history/commit.js';
import { FxtDraft } from '../history/fxt-draft.js';
import { ensureMod } from '../history/new-collections.js';
import { TextDraft } from '../history/text-draft.js';
import { fontWarningsOf, warningsAbout } from '../history/text-warnings.js';
import { requireValue, transact, type Guard, type Numbered, type Tx } from '../history/transact.js';
import { setFonts } from '../history/values.js';
import { linesGarbledBy } from '../mods/font-changes.js';
import { partAt, storeParts } from '../mods/parts.js';
import type { CollectionResult } from './collections.js';

export interface LineAddress {
  collection: string;
  key: string;
  language: string;
  table?: string | null;
}

export interface TextEdit extends LineAddress {
  text: string;
  /** What a new mod stands on. */
  game?: string | null;
}

export interface TextResult extends Numbered {
  translation?: ResolvedText;
  revision: number;
  warnings: Diagnostic[];
  /** Puts the GXT together. None where a mod is back at its game's text. */
  file?: () => SceneFile;
  /** Undefined after a dry run. */
  asset?: Asset;
}

/** Spoken lines carry a mark, without which the player could not turn them off. */
function withDialogueMark(
  { gxt }: GameText,
  text: string,
  current: Pick<ResolvedText, 'raw'> | undefined,
): string {
  const isDialogue =
    !/^~(?!n~)/i.test(text) &&
    (current ? current.raw.startsWith(DIALOGUE_MARK) : LAYOUTS[gxt.layout].marksDialogue);
  return isDialogue ? DIALOGUE_MARK + text : text;
}

/** The table in which a scene using the key looks. */
function tableOfScene(db: Db, collection: Collection, text: GameText, key: string): string | null {
  const scenes = scenesQuoting(db, [key.toLowerCase()], layersOf(collection));
  const scene = scenes.find(({ collectionName }) => collectionName === collection.name) ?? scenes[0];
  if (!scene) return null;
  const subtitles = keyedSubtitlesOf(db, [scene.assetId], collection).get(scene.assetId) ?? [];
  return tablesFor(text, subtitles)[subtitles.findIndex((subtitle) => sameName(subtitle.key, key))] ?? null;
}

function resultOf(
  tx: Db,
  collection: Collection,
  language: string,
  guard: Guard,
): Omit<TextResult, keyof Numbered> & { text?: GameText } {
  const asset = findAsset(tx, collection.name, gxtFile.assetKind, language);
  const [text] = textsOf(tx, collection, language);
  const own = ownTextOf(tx, collection.name, language);
  // A stored file is read now, since the transaction will be over by the time that anyone asks.
  const [untouched] = own.file && own.lines.length === 0 ? withBytesLoaded(tx, [own.file]) : [];
  const whole = untouched ?? (text?.sha256 ? fileOfText(tx, text) : undefined);
  const file = text && ((): SceneFile => whole ?? fileOfText(tx, text));
  return {
    text,
    revision: asset?.revision ?? 0,
    warnings: [],
    file,
    asset: guard.dryRun ? undefined : asset,
  };
}

function changeLine(
  tx: Tx,
  collection: Collection,
  draft: TextDraft,
  input: LineAddress & { text?: string },
  guard: Guard,
  edit: (table: string, current?: ResolvedText) => void,
): Omit<TextResult, keyof Numbered> {
  const { key } = input;
  const revision = draft.asset?.revision ?? 0;
  requireRevision(revision, guard.expectedRevision);
  const known = input.table ?? tableOfScene(tx, collection, draft.text, key);
  const current = resolveTexts([draft.text], [{ key, table: known }])[0]?.[0];
  const table = known ?? current?.table ?? MAIN_TABLE;
  if (guard.expectedValue != null) {
    // What the caller saw may come from an .fxt, which is laid over the GXT.
    const [translations] = resolveTexts(textSourcesOf(tx, collection), [{ key, table }]);
    const shown = asTyped(translations?.find(({ language }) => language === draft.text.language)?.raw ?? '');
    if (shown !== asTyped(input.text ?? ''))
      requireValue(shown, { expectedValue: asTyped(guard.expectedValue) });
  }
  edit(table, current);
  commit(tx, draft.revisions({ kind: 'EDIT' }));

  const { text, ...result } = resultOf(tx, collection, draft.text.language, guard);
  return {
    ...result,
    revision: guard.dryRun ? revision : result.revision,
    translation: text && resolveTexts([text], [{ key, table }])[0]?.[0],
    warnings: warningsAbout(tx, collection, draft),
  };
}

export function setText(store: Store, input: TextEdit, guard: Guard): Promise<TextResult> {
  return transact(store, 'textSet', guard, (tx) => {
    const hasKey = (game: Collection): boolean =>
      textsOf(tx, game).some(({ gxt }) => findString(gxt, input.key).length > 0);
    const collection = ensureMod(tx, input.collection, input.game, hasKey);
    const draft = locatingErrors({ field: ['input'] }, () =>
      TextDraft.open(tx, collection, input.language.toLowerCase()),
    );
    const { text, signs } = withPlainTwins(draft.font, input.text);
    const loose = new FxtDraft(tx, collection);
    const override =
      input.table && !sameName(input.table, CLEO_TABLE) ? undefined : loose.overrideOf(input.key);
    const result = changeLine(tx, collection, draft, input, guard, (table, current) => {
      const shown = override ? { raw: String.fromCharCode(...override.codes) } : current;
      const codes = encodeString(draft.font, withDialogueMark(draft.text, text, shown));
      if (override) loose.set(input.key, codes);
      else draft.set(input.key, table, codes);
    });
    const warnings = [...plainTwinWarnings(signs), ...loose.warnings, ...result.warnings];
    if (!override) return { ...result, warnings };
    commit(tx, loose.revisions());
    const [translations] = resolveTexts(textSourcesOf(tx, collection), [{ key: input.key }]);
    return {
      ...result,
      warnings,
      translation: translations?.find(({ language }) => language === draft.text.language),
    };
  });
}

/** Takes a key's string out of one table or, with none named, out of all. */
export function removeText(store: Store, input: LineAddress, guard: Guard): Promise<TextResult> {
  return transact(store, 'textRemove', guard, (tx) => {
    const collection = requireCollection(tx, input.collection);
    const draft = TextDraft.open(tx, collection, input.language.toLowerCase());
    return changeLine(tx, collection, draft, input, guard, () => {
      const { gxt, language } = draft.text;
      const found = findString(gxt, input.key).filter(({ table }) => sameName(table, input.table ?? table));
      if (found.length === 0)
        throw new InputError(
          'NOT_FOUND',
          `${language}.gxt has no key "${input.key}"${input.table ? ` in ${input.table}` : ''}.`,
          { field: ['key'] },
        );
      void draft.font;
      for (const { table } of found)
        draft.put({ table: table.toUpperCase(), key: input.key.toUpperCase(), codes: null });
    });
  });
}

export interface TextRevert extends Guard {
  collection: string;
  language: string;
  toRevision: number;
}

export function revertText(store: Store, input: TextRevert): Promise<TextResult> {
  const { toRevision: number } = input;
  return transact(store, `textRevert to ${number}`, input, (tx) => {
    const language = input.language.toLowerCase();
    const collection = requireCollection(tx, input.collection);
    const asset = findAsset(tx, collection.name, gxtFile.assetKind, language);
    if (!asset)
      throw new InputError('NOT_FOUND', `"${collection.name}" has no ${language}.gxt of its own.`, {
        field: ['language'],
      });
    requireRevision(asset.revision, input.expectedRevision);
    if (number !== 0 || !collection.base) requirePastRevision(asset, number, 'toRevision');

    const after = partAt(tx, asset, number);
    const parent = number > 0 ? { assetId: asset.id, number } : undefined;
    storeParts(tx, collection, [{ kind: 'REVERT', parent, before: partAt(tx, asset), after }]);
    const result = resultOf(tx, collection, language, input);
    return after ? result : { ...result, file: undefined };
  });
}

export function setFont(
  store: Store,
  input: { collection: string; language: string; map?: string | null },
): Promise<CollectionResult> {
  return transact(store, 'fontSet', {}, (tx) => {
    const collection = requireCollection(tx, input.collection);
    if (input.map != null) TextDraft.open(tx, collection, input.language.toLowerCase());
    const mapped = locatingErrors({ field: ['map'] }, () =>
      setFonts(tx, collection, { [input.language]: input.map }),
    );
    const garbled = linesGarbledBy(tx, collection, { [input.language]: input.map });
    return { collection: mapped, warnings: [...garbled, ...fontWarningsOf(tx, mapped, [input.language])] };
  });
}
