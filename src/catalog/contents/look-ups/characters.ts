import { groupBy } from '../../../core/group-by.js';
import type { Collection } from '../../../generated/prisma/client.js';
import { scriptedCast } from '../../../scenes/cast.js';
import { castOfScenes, subtitlesOfScenes } from '../../db/sql/scenes.js';
import { modelsCastIn } from '../../db/sql/searches.js';
import type { Db } from '../../db/store.js';
import { scriptsOf } from '../scripts.js';
import { inScriptOrder, scenesAsPlayed } from './missions.js';
import { castNotesIn, castNotesOf, type CastNotes } from './notes.js';
import type { SceneRow } from './scenes.js';

/** The models and the speakers of a collection that share a name. Letter case does not tell names apart. */
export interface Character {
  collectionName: string;
  name: string;
  /** In lower case. */
  aliases: string[];
  description: string | null;
  /** Every model has it from the built-in list. */
  isModelLabelled: boolean;
  models: string[];
  /** Those that it is seen or heard in, in the order of the script. */
  scenes: SceneRow[];
  /** Of its lines, in lower case. */
  keys: Set<string>;
  /** The collection's scenes whose cast is not known, and which `scenes` may therefore lack. */
  unknownCastCount: number;
}

export function charactersOf(db: Db, collection: Collection): Character[] {
  const notes = castNotesIn(db, collection);
  const { speakers } = notes;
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
        ...cast.map((model) => ({ name: notes.noteOn(model).character, scene, model })),
        ...keys.map((key) => ({ name: speakers.get(key), scene, key })),
      ];
    },
  );

  const unknownCastCount =
    scenes.length - new Set(parts.flatMap(({ scene, model }) => (model ? [scene] : []))).size;

  return groupBy(
    parts.filter(({ name }) => name),
    ({ name }) => name?.toLowerCase(),
  )
    .map(([, own]): Character => {
      const played = [...new Set(own.flatMap(({ model }) => model ?? []))].sort();
      const roles = played.map((model) => notes.noteOn(model));
      const name = roles[0]?.character ?? own[0]?.name ?? '';
      return {
        collectionName: collection.name,
        name,
        aliases: notes.aliasesOf(name),
        unknownCastCount,
        description: [...new Set(roles.flatMap(({ description }) => description ?? []))].join('\n') || null,
        isModelLabelled: roles.length > 0 && roles.every(({ isModelLabelled }) => isModelLabelled),
        models: played,
        scenes: [...new Set(own.map(({ scene }) => scene))],
        keys: new Set(own.flatMap(({ key }) => key ?? [])),
      };
    })
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** The characters of the collections' own scenes. A collection is looked into only if a note on its cast `isWanted`. */
export function findCharacters(
  db: Db,
  collections: readonly Collection[],
  isWanted: (text: string) => boolean,
): Character[] {
  const found: Character[] = [];
  const notes = castNotesOf(db, collections);
  const cast = modelsCastIn(
    db,
    collections.map(({ name }) => name),
  );
  for (const [index, collection] of collections.entries()) {
    const own = notes[index] as CastNotes;
    const roles = cast.flatMap(({ model, collectionName }) =>
      collectionName === collection.name ? own.noteOn(model) : [],
    );
    const names = new Set([...roles.flatMap(({ character }) => character ?? []), ...own.speakers.values()]);
    const all = [
      ...[...names].flatMap((name) => [name, ...own.aliasesOf(name)]),
      ...roles.map(({ description }) => description),
    ];
    if (!isWanted(all.join(' '))) continue;
    for (const character of charactersOf(db, collection))
      if (
        isWanted([character.name, character.description, ...character.aliases].join(' ')) &&
        character.scenes.some(({ isInherited }) => !isInherited)
      )
        found.push(character);
  }
  return found;
}
