import { areUint8ArraysEqual } from 'uint8array-extras';
import { MAIN_TABLE } from '../../formats/gxt/document.js';
import { setString } from '../../formats/gxt/edit.js';
import { findString } from '../../formats/gxt/look-up.js';
import { readGxt } from '../../formats/gxt/read.js';
import { InputError } from '../../core/input-error.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { resolveTexts, type ResolvedText } from '../../scenes/subtitle-text.js';
import { addRevision, ensureAsset, findAsset, requireRevision } from '../assets.js';
import { readBlob } from '../blobs.js';
import { lineageOf, requireCollection, type Collection } from '../collections.js';
import type { Db, Store } from '../database/store.js';
import { gxtFilesIn, gxtOf } from '../game-text.js';
import { reindexStale } from '../indexing/refresh.js';
import { attemptChange, type Guard } from './refusal.js';

export interface TextEdit {
  collection: string;
  key: string;
  text: string;
  language: string;
  table?: string | null;
}

export interface TextChange {
  translation: ResolvedText | undefined;
  revision: number;
  file: SceneFile;
  stored: boolean;
}

const DIALOGUE_MARK = '~z~';

/** The table in which a scene using the key looks: the one that holds the key, or else its other lines. */
function tableOfScene(db: Db, collection: Collection, key: string, language: string): string | undefined {
  return db.sql.value<string>(
    `SELECT coalesce(
       (SELECT "table" FROM SubtitleText AS text WHERE (text.sceneId, text.part, text."index", language) = (used.sceneId, used.part, used."index", ?3)),
       (SELECT missionTextName FROM Part WHERE (Part.sceneId, Part."index") = (used.sceneId, used.part)),
       (SELECT "table" FROM SubtitleText AS text WHERE text.sceneId = used.sceneId AND language = ?3 GROUP BY "table" ORDER BY count(*) DESC))
     FROM Subtitle AS used JOIN Scene ON assetId = used.sceneId WHERE lowerKey = ?1 AND collectionName IN (?2, ?4)
     ORDER BY collectionName <> ?2`,
    [key.toLowerCase(), collection.name, language, collection.base ?? collection.name],
  );
}

export function setText(store: Store, input: TextEdit, guard: Guard): Promise<TextChange> {
  return attemptChange(store, guard, async (db) => {
    const { key } = input;
    const language = input.language.toLowerCase();
    const collection = await requireCollection(db, input.collection);
    // An episode's text must not be copied from another episode's, so only a mod borrows.
    const files = gxtFilesIn(db, lineageOf(collection).slice(0, collection.base ? 2 : 1));
    const source = files.find((file) => file.language === language);
    if (!source || !collection.game) {
      const languages = [...new Set(files.map((file) => file.language))].join(', ') || 'none';
      const message = `"${collection.name}" has no ${language}.gxt to change; import the game's first. Its languages: ${languages}.`;
      throw new InputError('FILE_MISSING', message, { field: ['input', 'language'] });
    }
    const revision = findAsset(db, collection.name, 'GXT', language)?.revision ?? 0;
    requireRevision(revision, guard.expectedRevision);

    const { game } = collection;
    const gxt = gxtOf(db, collection, source);
    const current = resolveTexts([{ language, gxt }], [{ key }])[0]?.[0];
    const table = input.table ?? tableOfScene(db, collection, key, language) ?? current?.table ?? MAIN_TABLE;
    const isDialogue = !input.text.startsWith('~') && (!current || current.raw.startsWith(DIALOGUE_MARK));
    const text = isDialogue ? DIALOGUE_MARK + input.text : input.text;
    const before = readBlob(db.sql, source.sha256);
    // San Andreas looks in MAIN first, so words left there would hide the new ones.
    const isInMain =
      game === 'SAN_ANDREAS' && findString(gxt, key).some((found) => found.table === MAIN_TABLE);
    const edit = { game, language, key, text };
    const bytes = setString(isInMain ? setString(before, { ...edit, table: MAIN_TABLE }) : before, {
      ...edit,
      table,
    });

    const translation = resolveTexts([{ language, gxt: readGxt(bytes, game) }], [{ key, table }])[0]?.[0];
    const file = { name: source.name, slot: `${language}.gxt`, bytes };
    if (guard.dryRun || areUint8ArraysEqual(bytes, before))
      return { translation, revision, file, stored: areUint8ArraysEqual(bytes, before) };

    const changes = [`${key.toUpperCase()} ${current ? 'changed' : 'added'} in ${table}`];
    const asset = addRevision(db, ensureAsset(db, collection.name, 'GXT', language), {
      files: [file],
      summary: 'textSet',
      changes,
    });
    db.sql.execute(
      'UPDATE Asset SET indexVersion = 0 WHERE id IN (SELECT sceneId FROM Subtitle WHERE lowerKey = ?)',
      [key.toLowerCase()],
    );
    await reindexStale(db);
    return { translation, revision: asset.revision, file, stored: true };
  });
}
