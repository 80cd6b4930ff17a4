import { groupBy } from '../../core/group-by.js';
import { clock } from '../../render/clock.js';
import { toCsv, type Cell } from '../../render/csv.js';
import { inSpokenOrder } from '../../render/spoken-line.js';
import { requireCollection, requireGame } from '../contents/collections.js';
import { inScriptOrder, scenesAsPlayed } from '../contents/look-ups/missions.js';
import { castNotesIn, NO_MODEL_NOTE } from '../contents/look-ups/notes.js';
import { subtitlesSeenFrom } from '../contents/look-ups/subtitle-words.js';
import { scriptsOf } from '../contents/scripts.js';
import { creditOf } from '../contents/seed.js';
import type { Db } from '../db/store.js';
import { noteSubjectsOf } from './notes.js';

/** Three sheets of all that can be written about a collection, which `importNotes` reads back. */
export function exportNotes(db: Db, name: string, language = 'american'): { name: string; text: string }[] {
  const collection = requireCollection(db, name);
  requireGame(collection);
  const { models, speakers } = castNotesIn(db, collection);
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
          speakers.get(key.toLowerCase()),
          text,
          clock(sceneTimeMs, 1),
        ]);
    }

  const sheet = (file: string, header: string[], rows: Cell[][]): { name: string; text: string } => ({
    name: `${collection.name}-${file}.csv`,
    text: toCsv(
      ['collection', ...header],
      rows.map((row) => [collection.name, ...row]),
    ),
  });
  return [
    sheet(
      'scenes',
      ['scene', 'mission', 'description', 'credit'],
      scenes.map((scene) => [scene.name, scene.mission, scene.description, creditOf(scene)]),
    ),
    sheet(
      'characters',
      ['model', 'character', 'description', 'credit'],
      [...noteSubjectsOf(db, collection).model].sort().map((model) => {
        const { character, description, isModelLabelled } = models.get(model) ?? NO_MODEL_NOTE;
        return [model, character, description, isModelLabelled ? 'model-labelled' : null];
      }),
    ),
    sheet('speakers', ['scene', 'key', 'speaker', 'text', 'time'], [...lines.values()]),
  ];
}
