import { groupBy } from '../../../core/group-by.js';
import type { Collection } from '../../../generated/prisma/client.js';
import { scriptedCast } from '../../../scenes/cast.js';
import { castOfScenes, subtitlesOfScenes } from '../../db/sql/scenes.js';
import type { Db } from '../../db/store.js';
import { scriptsOf } from '../scripts.js';
import { inScriptOrder, scenesAsPlayed } from './missions.js';
import { castNotesIn, castNotesOf, type CastNotes } from './notes.js';
import type { SceneRow } from './scenes.js';

/** The models and the speakers of a collection that share a name. Letter case does not tell names apart. */
export interface Character {
  collectionName: string;
  name: string;
  description: string | null;
  /** Every model has it from the built-in list. */
  isModelLabelled: boolean;
  models: string[];
  /** Those that it is seen or heard in, in the order of the script. */
  scenes: SceneRow[];
  /** Of its lines, in lower case. */
  keys: Set<string>;
}

export function charactersOf(db: Db, collection: Collection): Character[] {
  const { models, speakers } = castNotesIn(db, collection);
  const scripts = scriptsOf(db, collection);
  const scenes = inScriptOrder(scenesAsPlayed(db, collection), scripts);
  const ids = scenes.map(({ assetId }) => assetId);
  const casts = new Map(groupBy(castOfScenes(db, ids), ({ sceneId }) => sceneId));
  const lines = new Map(
    groupBy(speakers.size > 0 ? subtitlesOfScenes(db, ids) : [], ({ sceneId }) => sceneId),
  );

  const parts = scenes.flatMap(
    (scene): { name?: string | null; scene: SceneRow; model?: string; key?: string }[] => {
      const script = scripts.get(scene.name);
      const cast = script?.cast.length
        ? scriptedCast(script).map(({ model }) => model)
        : (casts.get(scene.assetId) ?? []).map(({ modelName }) => modelName);
      const keys = (lines.get(scene.assetId) ?? []).map(({ key }) => key.toLowerCase());
      return [
        ...cast.map((model) => ({ name: models.get(model)?.character, scene, model })),
        ...keys.map((key) => ({ name: speakers.get(key), scene, key })),
      ];
    },
  );

  return groupBy(
    parts.filter(({ name }) => name),
    ({ name }) => name?.toLowerCase(),
  )
    .map(([, own]): Character => {
      const played = [...new Set(own.flatMap(({ model }) => model ?? []))].sort();
      const notes = played.flatMap((model) => models.get(model) ?? []);
      return {
        collectionName: collection.name,
        name: notes[0]?.character ?? own[0]?.name ?? '',
        description: [...new Set(notes.flatMap(({ description }) => description ?? []))].join('\n') || null,
        isModelLabelled: notes.length > 0 && notes.every(({ isModelLabelled }) => isModelLabelled),
        models: played,
        scenes: [...new Set(own.map(({ scene }) => scene))],
        keys: new Set(own.flatMap(({ key }) => key ?? [])),
      };
    })
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** The characters of the collections' own scenes. A collection is looked into only if a note of its game `isWanted`. */
export function findCharacters(
  db: Db,
  collections: readonly Collection[],
  isWanted: (text: string) => boolean,
): Character[] {
  const found: Character[] = [];
  const notes = castNotesOf(db, collections);
  for (const [index, collection] of collections.entries()) {
    const { models, speakers } = notes[index] as CastNotes;
    const all = [
      ...[...models.values()].flatMap(({ character, description }) => [character, description]),
      ...new Set(speakers.values()),
    ];
    if (!isWanted(all.join(' '))) continue;
    for (const character of charactersOf(db, collection))
      if (
        isWanted(`${character.name} ${character.description ?? ''}`) &&
        character.scenes.some(({ isInherited }) => !isInherited)
      )
        found.push(character);
  }
  return found;
}
