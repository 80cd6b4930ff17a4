import type { Diagnostic } from '../../core/diagnostic.js';
import { isClassic } from '../../core/game.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { codesIn } from '../../formats/gxt/differences.js';
import { MAIN_TABLE } from '../../formats/gxt/document.js';
import { tableNamed, withLines } from '../../formats/gxt/edit.js';
import { encodeString } from '../../formats/gxt/encode.js';
import { glyphsOf } from '../../formats/gxt/font-map.js';
import { findString, isNameless } from '../../formats/gxt/look-up.js';
import type { Collection } from '../../generated/prisma/client.js';
import { gxtFile } from '../../kinds/gxt.js';
import { compareTexts } from '../../scenes/compare/compare-texts.js';
import type { Difference } from '../../scenes/compare/difference.js';
import { sameName } from '../../scenes/records.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { type ResolvedText, resolveTexts, tablesFor, type TextSource } from '../../scenes/subtitle-text.js';
import {
  type Asset,
  findAsset,
  loadFiles,
  requirePastRevision,
  requireRevision,
  storedFiles,
} from '../contents/assets.js';
import { fontsOf, requireCollection } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { markDependentsStale } from '../history/indexing/refresh.js';
import { keyedSubtitlesOf } from '../contents/look-ups/scene-contents.js';
import { layersOf } from '../contents/overlay.js';
import { textsHeldBy } from '../db/sql/assets.js';
import { scenesQuoting } from '../db/sql/indexing.js';
import { fileOfText, type GameText, textsOf } from '../contents/text/game-text.js';
import { linesAt } from '../contents/text/stored-lines.js';
import { TextDraft } from '../history/text-draft.js';
import { commit, type Guard, transact } from '../history/commit.js';
import { ensureMod } from './mods.js';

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

export interface TextResult {
  translation?: ResolvedText;
  revision: number;
  warnings: Diagnostic[];
  /** Puts the GXT together. None where a mod is back at its game's text. */
  file?: () => SceneFile;
  /** Undefined after a dry run. */
  asset?: Asset;
}

const DIALOGUE_MARK = '~z~';

/** Spoken lines carry a mark, without which the player could not turn them off. */
export function withDialogueMark(text: string, current: Pick<ResolvedText, 'raw'> | undefined): string {
  const isDialogue = !/^~(?!n~)/i.test(text) && (!current || current.raw.startsWith(DIALOGUE_MARK));
  return isDialogue ? DIALOGUE_MARK + text : text;
}

/** The table in which a scene using the key looks. */
async function tableOfScene(
  db: Db,
  collection: Collection,
  text: GameText,
  key: string,
): Promise<string | null> {
  const scenes = scenesQuoting(db, [key.toLowerCase()], layersOf(collection));
  const scene = scenes.find(({ collectionName }) => collectionName === collection.name) ?? scenes[0];
  if (!scene) return null;
  const subtitles = (await keyedSubtitlesOf(db, [scene.assetId], collection)).get(scene.assetId) ?? [];
  return tablesFor(text, subtitles)[subtitles.findIndex((subtitle) => sameName(subtitle.key, key))] ?? null;
}

/** What may keep new strings from showing. `texts` are all the collection's languages, as they will be. */
export function warningsAbout(draft: TextDraft, texts: readonly TextSource[]): Diagnostic[] {
  const { gxt, language } = draft.text;
  const added = draft.edits.filter((line) => line.codes && !codesIn(gxt, line) && !isNameless(line.key));
  const longest = (isClassic(gxt.layout) ? CLASSIC.text : GTA4.text).fields.key.maxLength ?? Infinity;
  const warning = (code: string, names: string[], say: (listed: string) => string): Diagnostic[] =>
    names.length > 0
      ? [{ severity: 'WARNING', code, message: say(shortened([...new Set(names)], 8).join(', ')) }]
      : [];
  return [
    ...warning(
      'KEY_TOO_LONG',
      added.flatMap(({ key }) => (key.length > longest ? [key] : [])),
      (keys) => `A subtitle's key has at most ${longest} characters, so no scene can show ${keys}.`,
    ),
    ...warning(
      'NEW_TABLE',
      added.flatMap(({ table }) => (tableNamed(gxt, table) ? [] : [table])),
      (tables) =>
        `${language}.gxt had no table ${tables}. It is made, but the game reads only a table that a script or scene names.`,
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

async function resultOf(
  tx: Db,
  collection: Collection,
  language: string,
  guard: Guard,
): Promise<TextResult & { text?: GameText }> {
  const asset = findAsset(tx, collection.name, gxtFile.assetKind, language);
  const [text] = await textsOf(tx, collection, language);
  const [untouched] =
    asset && textsHeldBy(tx, [collection.name]).some((held) => held.assetId === asset.id && !held.linesDigest)
      ? loadFiles(tx, asset)
      : [];
  // A stored file is read now, since the transaction will be over by the time that anyone asks.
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
  store: Store,
  input: LineAddress & Pick<TextEdit, 'game'>,
  guard: Guard,
  summary: string,
  edit: (draft: TextDraft, table: string, current?: ResolvedText) => void,
): Promise<TextResult> {
  return transact(store, guard, async (tx) => {
    const { key } = input;
    const language = input.language.toLowerCase();
    const collection =
      summary === 'textSet'
        ? await ensureMod(tx, input.collection, input.game, (game) => hasKeyIn(tx, game, key))
        : await requireCollection(tx, input.collection);
    const draft = await TextDraft.open(tx, collection, language).catch((error: unknown) =>
      locatingErrors({ field: summary === 'textSet' ? ['input'] : [] }, () => {
        throw error;
      }),
    );
    const revision = draft.asset?.revision ?? 0;
    requireRevision(revision, guard.expectedRevision);
    const known = input.table ?? (await tableOfScene(tx, collection, draft.text, key));
    const current = resolveTexts([draft.text], [{ key, table: known }])[0]?.[0];
    const table = known ?? current?.table ?? MAIN_TABLE;
    edit(draft, table, current);
    await commit(tx, draft.changes({ kind: 'EDIT', summary }));
    const { text, ...result } = await resultOf(tx, collection, language, guard);
    return {
      ...result,
      revision: guard.dryRun ? revision : result.revision,
      translation: text && resolveTexts([text], [{ key, table }])[0]?.[0],
      warnings: warningsAbout(draft, await textsOf(tx, collection)),
    };
  });
}

async function hasKeyIn(db: Db, game: Collection, key: string): Promise<boolean> {
  return (await textsOf(db, game)).some(({ gxt }) => findString(gxt, key).length > 0);
}

export function setText(store: Store, input: TextEdit, guard: Guard): Promise<TextResult> {
  return changeLine(store, input, guard, 'textSet', (draft, table, current) =>
    draft.set(input.key, table, encodeString(draft.font, withDialogueMark(input.text, current))),
  );
}

/** Takes a key's string out of one table or, with none named, out of all. */
export function removeText(store: Store, input: LineAddress, guard: Guard): Promise<TextResult> {
  return changeLine(store, input, guard, 'textRemove', (draft) => {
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
}

export interface TextRevert extends Guard {
  collection: string;
  language: string;
  toRevision: number;
}

export function revertText(store: Store, input: TextRevert): Promise<TextResult> {
  return transact(store, input, async (tx) => {
    const { toRevision: number } = input;
    const language = input.language.toLowerCase();
    const collection = await requireCollection(tx, input.collection);
    const asset = findAsset(tx, collection.name, gxtFile.assetKind, language);
    if (!asset)
      throw new InputError('NOT_FOUND', `"${collection.name}" has no ${language}.gxt of its own.`, {
        field: ['language'],
      });
    requireRevision(asset.revision, input.expectedRevision);
    if (number !== 0 || !collection.base) requirePastRevision(asset, number, 'toRevision');

    const [file = null] = storedFiles(tx, asset.id, number);
    const lines = linesAt(tx, { assetId: asset.id, number });
    const isEmpty = !file && lines.length === 0;
    const slot = `${language}.gxt`;
    let differences: Difference[] = [
      isEmpty ? { record: 'file', before: slot, after: null } : { record: 'file', before: slot, after: slot },
    ];
    const [text] = await textsOf(tx, collection, language);
    if (text && file?.sha256 === storedFiles(tx, asset.id, asset.revision)[0]?.sha256) {
      const keys = [...lines, ...linesAt(tx, { assetId: asset.id, number: asset.revision })].map(
        ({ key }) => key,
      );
      differences = compareTexts(
        text.gxt,
        { ...withLines(text.beneath, lines), font: text.gxt.font },
        language,
        keys,
      );
    }
    const parent = number > 0 ? { assetId: asset.id, number } : undefined;
    const provenance = { kind: 'REVERT', summary: `textRevert to ${number}`, parent } as const;
    await commit(tx, [
      {
        ...provenance,
        collection: collection.name,
        fileKind: gxtFile,
        name: language,
        file,
        lines,
        differences,
      },
    ]);
    const result = await resultOf(tx, collection, language, input);
    return isEmpty ? { ...result, file: undefined } : result;
  });
}

/** Gives languages of a collection their font maps. Null takes one away. */
export async function storeFonts(
  tx: Db,
  collection: Collection,
  maps: Readonly<Record<string, string | null | undefined>>,
): Promise<Collection> {
  const wanted = new Map(Object.entries(fontsOf(collection)));
  for (const [language, map] of Object.entries(maps)) {
    if (map == null) wanted.delete(language.toLowerCase());
    else {
      glyphsOf(map);
      wanted.set(language.toLowerCase(), map);
    }
  }
  const fonts = JSON.stringify(Object.fromEntries([...wanted].sort(([a], [b]) => (a < b ? -1 : 1))));
  if (fonts === collection.fonts) return collection;
  await markDependentsStale(tx, collection);
  return tx.prisma.collection.update({ where: { name: collection.name }, data: { fonts, kept: true } });
}

export function setFont(
  store: Store,
  input: { collection: string; language: string; map?: string | null },
): Promise<Collection> {
  return transact(store, {}, async (tx) => {
    const collection = await requireCollection(tx, input.collection);
    if (input.map != null) await TextDraft.open(tx, collection, input.language.toLowerCase());
    locatingErrors({ field: ['map'] }, () => input.map != null && glyphsOf(input.map));
    return storeFonts(tx, collection, { [input.language]: input.map });
  });
}
