import { groupBy } from '../../core/group-by.js';
import { gxtFile } from '../../kinds/gxt.js';
import { trackFile } from '../../kinds/sound.js';
import {
  lineChangeInWords,
  NEW_TRACK,
  sceneChangesInWords,
  trackChangesInWords,
  type ListedChange,
} from '../../render/change-list.js';
import { describeDifferences } from '../../render/differences.js';
import { describeValueEdit } from '../../render/value-edits.js';
import { stemOf } from '../../scenes/scene-file.js';
import { resolveTexts } from '../../scenes/subtitle-text.js';
import { SCENE_KIND } from '../contents/assets.js';
import { findCollection, requireGame, type Collection } from '../contents/collections.js';
import { differencesOf, idOfAsset, keysOfScene, valueEditsOf } from '../contents/look-ups/changes.js';
import { inScriptOrder } from '../contents/look-ups/missions.js';
import { ownNotesOf } from '../contents/look-ups/notes.js';
import { scenesWithInherited } from '../contents/look-ups/scenes.js';
import { scriptsOf } from '../contents/scripts.js';
import { gameMissionOf } from '../contents/seed.js';
import { isTrackOf, trackNamesOf } from '../contents/sound/tracks.js';
import { textSourcesOf } from '../contents/text/game-text.js';
import { revisionsOfChanges } from '../db/sql/history.js';
import { subtitlesOfScenes } from '../db/sql/scenes.js';
import type { Db } from '../db/store.js';
import { differencesMadeBy } from './compare.js';
import type { Part } from './part.js';
import { changesOf } from './parts.js';

/** One thing that a mod changes, for a reader who knows the game and not its files. */
export interface ChangeListEntry extends ListedChange {
  /** Set for a line's words, and for its subtitle. */
  key: string | null;
  language: string | null;
}

const NOWHERE = { mission: null, scene: null, sceneTimeMs: null, key: null, language: null };

function wordsIn(texts: ReturnType<typeof textSourcesOf>, key: string): string | null {
  const found = resolveTexts(texts, [{ key }]).flat();
  return (found.find(({ language }) => language === 'american') ?? found[0])?.text ?? null;
}

/** What one change of the history did, in the same words. With a scene's name, only what it did to that scene. */
export function changeInWords(db: Db, number: number, scene?: string): string[] {
  const files = revisionsOfChanges(db, [number]).flatMap((revision) => {
    const { collectionName, assetKind, name, kind } = revision;
    const collection = findCollection(db, collectionName);
    const isScene = assetKind === SCENE_KIND;
    const isText = assetKind === gxtFile.assetKind;
    if (assetKind === trackFile.assetKind && collection?.game && scene !== undefined)
      return trackNamesOf(collection.game, scene).includes(name)
        ? trackChangesInWords(differencesOf(db, revision))
        : [];
    if (!collection || (scene !== undefined && !isText && !(isScene && name === scene))) return [];
    const isNew = kind === 'CREATE' || kind === 'COPY' || (revision.number === 1 && !collection.base);
    if (isScene) {
      const texts = textSourcesOf(db, collection);
      return sceneChangesInWords(
        isNew ? 'ADDED' : kind === 'DELETE' ? 'REMOVED' : 'CHANGED',
        isNew ? [] : differencesOf(db, revision),
        (key) => wordsIn(texts, key),
      ).map(({ text }) => (scene === undefined ? `${name}: ${text}` : text));
    }
    if (isNew) return scene === undefined ? [`${idOfAsset(collectionName, assetKind, name)} is new`] : [];
    const keys = scene === undefined ? undefined : keysOfScene(db, collection, scene);
    return differencesOf(db, revision).flatMap((difference) => {
      if (keys && !('key' in difference && keys.includes(difference.key ?? ''))) return [];
      return difference.record === 'text'
        ? lineChangeInWords(difference, name)
        : describeDifferences([difference]);
    });
  });
  return [...new Set([...files, ...valueEditsOf(db, number).flatMap(describeValueEdit)])];
}

/** By mission and scene, in the order of the script. What belongs to no scene comes last. */
export function changeListOf(db: Db, mod: Collection, parts = changesOf(db, mod)): ChangeListEntry[] {
  const [scripts, texts] = [scriptsOf(db, mod), textSourcesOf(db, mod)];
  const scenes = inScriptOrder(scenesWithInherited(db, mod), scripts);
  const subtitles = subtitlesOfScenes(
    db,
    scenes.map(({ assetId }) => assetId),
  );
  const names = new Map(scenes.map(({ assetId, name }) => [assetId, name]));
  const showings = new Map(groupBy(subtitles, ({ key }) => key.toUpperCase()));
  // A note on the game is not the mod's to publish.
  const notes = ownNotesOf(db, mod);
  const inScene = (scene: string): Pick<ChangeListEntry, 'scene' | 'mission'> => ({
    scene,
    mission:
      notes.get(`SCENE_MISSION ${scene}`) ||
      gameMissionOf({ game: requireGame(mod), name: scene }, scripts.get(scene), texts),
  });

  const scenesPlaying = (part: Part): string[] =>
    part.type === 'file' && part.assetKind === trackFile.assetKind
      ? [...names.values()].filter((scene) => isTrackOf(requireGame(mod), scene, part.file))
      : [];
  const tracks = parts.flatMap((part) =>
    scenesPlaying(part).map((scene) => ({ ...NOWHERE, ...inScene(scene), text: NEW_TRACK })),
  );
  const others = parts.filter((part) => scenesPlaying(part).length === 0);

  const entries = differencesMadeBy(db, mod, others).flatMap(
    ({ type, name, kind, differences }): ChangeListEntry[] => {
      if (type === 'scene')
        return sceneChangesInWords(kind, differences, (key) => wordsIn(texts, key)).map((change) => ({
          ...NOWHERE,
          ...inScene(name),
          ...change,
        }));
      return differences.flatMap((difference): ChangeListEntry[] => {
        if (difference.record !== 'text')
          return describeDifferences([difference]).map((text) => ({ ...NOWHERE, text }));
        const { key } = difference;
        const language = type === 'text' ? stemOf(name) : null;
        const about = { ...NOWHERE, key, language, text: lineChangeInWords(difference, language ?? name) };
        const shown = showings.get(key)?.map(({ sceneId, sceneTimeMs }) => ({
          ...about,
          ...inScene(names.get(sceneId) ?? ''),
          sceneTimeMs,
        }));
        return shown ?? [{ ...about, text: `${key}: ${about.text}` }];
      });
    },
  );

  const ranks = new Map(scenes.map(({ name }, rank) => [name, rank]));
  const rankOf = ({ scene }: ChangeListEntry): number =>
    scene === null ? scenes.length + 1 : (ranks.get(scene) ?? scenes.length);
  const distinct = new Map([...entries, ...tracks].map((entry) => [JSON.stringify(entry), entry]));
  return [...distinct.values()].sort(
    (a, b) => rankOf(a) - rankOf(b) || (a.sceneTimeMs ?? -1) - (b.sceneTimeMs ?? -1),
  );
}
