import { groupBy } from '../../core/group-by.js';
import { stampOf } from '../../formats/sheet/stamp.js';
import { UNCHECKED_NAME } from '../../render/cast-roles.js';
import { clock } from '../../render/clock.js';
import type { Cell } from '../../render/csv.js';
import { STAMPS } from '../../render/lines.js';
import { sheetFile, type SheetFile, type SheetForm } from '../../render/sheet.js';
import { inSpokenOrder } from '../../render/spoken-line.js';
import { requireCollection, requireGame } from '../contents/collections.js';
import { inScriptOrder, scenesAsPlayed } from '../contents/look-ups/missions.js';
import { castNotesIn } from '../contents/look-ups/notes.js';
import { subtitlesSeenFrom } from '../contents/look-ups/subtitle-words.js';
import { scriptsOf } from '../contents/scripts.js';
import { creditOf } from '../contents/seed.js';
import type { Db } from '../db/store.js';
import { noteSubjectsOf } from './notes.js';

export interface NotesRequest {
  format?: SheetForm;
  /** Of the lines shown beside their speakers. */
  language?: string;
}

const WIDTHS: Partial<Record<string, number>> = {
  description: 60,
  text: 60,
  mission: 30,
  character: 24,
  speaker: 24,
  credit: 30,
};

/** Three sheets of all that can be written about a collection, which `importNotes` reads back. */
export function exportNotes(
  db: Db,
  name: string,
  { format = 'csv', language = 'american' }: NotesRequest = {},
): Promise<SheetFile[]> {
  const collection = requireCollection(db, name);
  requireGame(collection);
  const notes = castNotesIn(db, collection);
  const scenes = inScriptOrder(scenesAsPlayed(db, collection), scriptsOf(db, collection));
  const subtitles = subtitlesSeenFrom(
    db,
    scenes.map(({ assetId }) => assetId),
    collection.name,
  );
  const byScene = new Map(groupBy(subtitles, ({ sceneId }) => sceneId));

  // A key has one speaker, so it gets one row.
  const lines = new Map<string, Cell[]>();
  for (const scene of scenes)
    for (const { key, sceneTimeMs, translations = [] } of inSpokenOrder(byScene.get(scene.assetId) ?? [])) {
      const { text } =
        translations.find((own) => own.language === language.toLowerCase()) ?? translations[0] ?? {};
      if (!lines.has(key.toLowerCase()))
        lines.set(key.toLowerCase(), [
          scene.name,
          key,
          notes.speakers.get(key.toLowerCase()),
          text,
          clock(sceneTimeMs, 1),
        ]);
    }

  /** `stamped` are the column that says what a row is about, and those that can be changed. */
  const sheet = (file: string, header: string[], stamped: string[], rows: Cell[][]): Promise<SheetFile> => {
    const stampFor = (row: Cell[]): string =>
      stampOf(
        stamped.map((column, at) => {
          const value = String(row[header.indexOf(column)] ?? '');
          return [column, at === 0 ? value.toLowerCase() : value];
        }),
      );
    const columns = [
      ...['collection', ...header].map((heading) => ({ heading, width: WIDTHS[heading] ?? 13 })),
      STAMPS,
    ];
    return sheetFile(
      {
        name: `${collection.name}-${file}`,
        columns,
        rows: rows.map((row) => [collection.name, ...row, stampFor(row)]),
      },
      format,
    );
  };
  return Promise.all([
    sheet(
      'scenes',
      ['scene', 'mission', 'description', 'credit'],
      ['scene', 'mission', 'description'],
      scenes.map((scene) => [scene.name, scene.mission, scene.description, creditOf(scene)]),
    ),
    sheet(
      'characters',
      ['model', 'character', 'description', 'credit'],
      ['model', 'character', 'description'],
      [...noteSubjectsOf(db, collection).model].sort().map((model) => {
        const { character, description, isModelLabelled } = notes.noteOn(model);
        return [model, character, description, isModelLabelled ? UNCHECKED_NAME : null];
      }),
    ),
    sheet('speakers', ['scene', 'key', 'speaker', 'text', 'time'], ['key', 'speaker'], [...lines.values()]),
  ]);
}
