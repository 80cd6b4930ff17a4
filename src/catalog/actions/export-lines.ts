import { InputError } from '../../core/input-error.js';
import { safeFileName } from '../../disk/output.js';
import { isAddOn } from '../../formats/gxt/add-ons.js';
import { codesIn } from '../../formats/gxt/differences.js';
import { MAIN_TABLE } from '../../formats/gxt/document.js';
import { idOfKey, isNameless, keyIdsOf, keyNamer, stringsWithId } from '../../formats/gxt/look-up.js';
import { wordsOfCodes } from '../../formats/sheet/words.js';
import type { Collection } from '../../generated/prisma/client.js';
import { keyedSubtitles, linesSheet, stampOfLine, type SheetLine } from '../../render/lines.js';
import { sheetFile, textFile, type SheetFile } from '../../render/sheet.js';
import { sameName } from '../../scenes/records.js';
import { tablesFor } from '../../scenes/subtitle-text.js';
import { requireCollection } from '../contents/collections.js';
import { parseId } from '../contents/ids.js';
import { keyedSubtitlesOf, writtenTimes } from '../contents/look-ups/scene-contents.js';
import { sceneEvenInherited, scenesWithInherited, type SceneRow } from '../contents/look-ups/scenes.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import { textsOf, type GameText } from '../contents/text/game-text.js';
import { looseTextsOf, overrideIn } from '../contents/text/loose-text.js';
import { knownKeys } from '../contents/text/stored-lines.js';
import { subtitlesOfScenes } from '../db/sql/scenes.js';
import type { Db } from '../db/store.js';
import { lineRowId, type WrittenSheet } from '../import/sheets/memory.js';

export const LINES_FORMATS = ['xlsx', 'csv', 'srt', 'vtt', 'ass'] as const;

export interface LinesRequest {
  /** CSV by default. */
  format?: (typeof LINES_FORMATS)[number];
  /** All by default. */
  languages?: readonly string[];
  /** Adds the lines of each scene's table that no scene shows. */
  unused?: boolean;
}

export type ExportedSheet = SheetFile & Pick<WrittenSheet, 'stamps'>;

function scenesNamed(db: Db, collection: Collection, ids: readonly string[]): SceneRow[] {
  const scenes: SceneRow[] = [];
  for (const id of ids) {
    if (parseId(id).name === '') scenes.push(...scenesWithInherited(db, collection));
    else {
      requireStoredScene(db, id, { evenInherited: true });
      scenes.push(...[sceneEvenInherited(db, id)].flatMap((scene) => scene ?? []));
    }
  }
  return [...new Map(scenes.map((scene) => [scene.id, scene])).values()];
}

/** Keys of a mission differ in their last two characters, which gives most hashes their names back. */
function likelyKeys(keys: readonly string[]): string[] {
  const symbols = [...'0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_'];
  const stems = new Set(keys.map((key) => key.slice(0, -2).toUpperCase()));
  return [...stems].flatMap((stem) =>
    symbols.flatMap((first) => symbols.map((second) => stem + first + second)),
  );
}

/** Gives the way to list a table's keys that no scene shows, each table once. */
function unusedKeyFinder(
  db: Db,
  collection: Collection,
  { gxt }: GameText,
): (table: string, sceneKeys: string[]) => string[] {
  const all = scenesWithInherited(db, collection).map(({ assetId }) => assetId);
  const used = new Set(subtitlesOfScenes(db, all).map(({ key }) => idOfKey(gxt, key)));
  const known = knownKeys(db);
  const listed = new Set([MAIN_TABLE]);
  return (table, sceneKeys) => {
    if (listed.has(table)) return [];
    listed.add(table);
    const nameOf = keyNamer(gxt, [...likelyKeys(sceneKeys), ...known]);
    const ids = [...keyIdsOf(gxt)].filter(
      (id) => !used.has(id) && stringsWithId(gxt, id).some((found) => sameName(found.table, table)),
    );
    return ids.map(nameOf).sort((a, b) => Number(isNameless(a)) - Number(isNameless(b)) || (a < b ? -1 : 1));
  };
}

function chosenTexts(texts: GameText[], wanted: readonly string[] | undefined): GameText[] {
  return (
    wanted?.map((name) => {
      const text = texts.find(({ language }) => language === name.toLowerCase());
      if (text) return text;
      const languages = texts.map(({ language }) => language).join(', ') || 'none';
      throw new InputError('NOT_FOUND', `There is no language "${name}". The languages are: ${languages}.`, {
        field: ['languages'],
      });
    }) ?? texts
  );
}

/** The spoken lines of scenes of one collection: one sheet, or a subtitle file for each scene and language. */
export async function exportLines(
  db: Db,
  ids: readonly string[],
  request: LinesRequest = {},
): Promise<ExportedSheet[]> {
  const { format = 'csv' } = request;
  const isSheet = format === 'csv' || format === 'xlsx';
  const [name = '', ...others] = new Set(ids.map((id) => parseId(id).collection));
  if (others.length > 0)
    throw new InputError(
      'AMBIGUOUS',
      'A sheet can hold the scenes of only one game or mod. Export each by itself.',
    );
  if (request.unused && !isSheet)
    throw new InputError('INVALID_VALUE', 'Unused lines have no times, so only a sheet can hold them.', {
      field: ['unused'],
    });
  const collection = requireCollection(db, name);
  const scenes = scenesNamed(db, collection, ids);
  const subtitles = keyedSubtitlesOf(
    db,
    scenes.map(({ assetId }) => assetId),
    collection,
  );
  const keys = [...subtitles.values()].flat().map(({ key }) => key);
  // An add-on is no language, and most hold only menus.
  const texts = chosenTexts(textsOf(db, collection), request.languages).filter(
    (text) =>
      !isAddOn(text) ||
      request.languages ||
      keys.some((key) => codesIn(text.gxt, { key, table: MAIN_TABLE })),
  );
  const unusedIn = request.unused && texts[0] ? unusedKeyFinder(db, collection, texts[0]) : undefined;

  const loose = looseTextsOf(db, collection);
  const byScene = scenes.map(({ name: scene, assetId }): [string, SheetLine[]] => {
    const own = subtitles.get(assetId) ?? [];
    const tables = texts.map((text) => tablesFor(text, own));
    const wordsOf = (key: string, tableIn: (text: number) => string | null | undefined): SheetLine['words'] =>
      new Map(
        texts.flatMap(({ gxt, language }, text) => {
          const codes =
            overrideIn(loose, key)?.codes ?? codesIn(gxt, { key, table: tableIn(text) ?? MAIN_TABLE });
          return codes ? [[language, wordsOfCodes(gxt, language, codes)]] : [];
        }),
      );
    const spoken = own.map((subtitle, at) => ({
      scene,
      key: subtitle.key,
      ...writtenTimes(subtitle),
      words: wordsOf(subtitle.key, (text) => tables[text]?.[at]),
    }));
    const unused = [...new Set(tables[0])].flatMap((table) =>
      (table && unusedIn
        ? unusedIn(
            table,
            own.map(({ key }) => key),
          )
        : []
      ).map((key) => ({ scene, key, words: wordsOf(key, () => table) })),
    );
    return [scene, [...spoken, ...unused]];
  });
  const withLines = byScene.filter(([, lines]) => lines.length > 0);
  if (withLines.length === 0) throw new InputError('NOT_FOUND', `${ids.join(', ')} has no subtitles.`);

  const languages = texts.map(({ language }) => language);
  const all = withLines.flatMap(([, lines]) => lines);
  if (isSheet) return [await sheetFile(linesSheet(`${collection.name}-lines`, all, languages), format)];
  return withLines.flatMap(([scene, lines]) =>
    (languages.length > 0 ? languages : ['american']).map((language) => ({
      ...textFile(safeFileName(`${scene}.${language}.${format}`), keyedSubtitles(lines, language, format)),
      stamps: lines.map((line) => ({ id: lineRowId(scene, line.key), stamp: stampOfLine(line, [language]) })),
    })),
  );
}
