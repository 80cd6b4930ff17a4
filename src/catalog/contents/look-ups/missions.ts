import { groupBy } from '../../../core/group-by.js';
import type { Collection } from '../../../generated/prisma/client.js';
import { scriptedCast } from '../../../scenes/cast.js';
import { sameName } from '../../../scenes/records.js';
import type { TextSource } from '../../../scenes/subtitle-text.js';
import type { Db } from '../../db/store.js';
import { type Scripts, scriptsOf } from '../scripts.js';
import { gameMissionOf, stockMissionOf } from '../seed.js';
import { textSourcesOf } from '../text/game-text.js';
import { findScenes, type SceneFilter, type SceneRow, scenesWithInherited } from './scenes.js';

/** What turns a scene's name into its mission, in one collection. */
export interface Story {
  scripts: Scripts;
  texts: TextSource[];
}

/** The scenes of a collection that share a title. Letter case does not tell titles apart. */
export interface Mission {
  collectionName: string;
  title: string;
  /** In the order of the script. */
  scenes: SceneRow[];
}

export function storyOf(db: Db, collection: Collection): Story {
  const scripts = scriptsOf(db, collection);
  return { scripts, texts: scripts.size > 0 ? textSourcesOf(db, collection) : [] };
}

export function missionIn(
  { scripts, texts }: Story,
  scene: SceneRow,
  language?: string | null,
): string | null {
  return scene.ownMission ?? gameMissionOf(scene, scripts.get(scene.name), texts, language);
}

/** As `scenesWithInherited`, but what a mod inherits is titled and cast by the mod's own script and text. */
export function scenesAsPlayed(db: Db, collection: Collection, filter: SceneFilter = {}): SceneRow[] {
  if (!collection.base) return findScenes(db, [filter, { collection: collection.name }]);
  const { mission, model, ...rest } = filter;
  const story = storyOf(db, collection);
  const indexed = new Set(
    model == null ? [] : scenesWithInherited(db, collection, { model }).map(({ id }) => id),
  );
  const isCast = ({ id, name }: SceneRow, wanted: string): boolean => {
    const script = story.scripts.get(name);
    return script?.cast.length
      ? scriptedCast(script).some((member) => sameName(member.model, wanted))
      : indexed.has(id);
  };
  return scenesWithInherited(db, collection, rest)
    .map((scene) => ({ ...scene, mission: missionIn(story, scene) }))
    .filter((scene) => mission == null || sameName(scene.mission ?? '', mission.trim()))
    .filter((scene) => model == null || isCast(scene, model));
}

/** By mission number and then by the order of loading. Scenes that no script loads come last, by name. */
export function inScriptOrder(scenes: readonly SceneRow[], scripts: Scripts): SceneRow[] {
  const LAST = Number.MAX_SAFE_INTEGER;
  const ranked = scenes.map((scene) => {
    const [load] = scripts.get(scene.name)?.loads ?? [];
    const { number, order } = load
      ? { number: load.mission, order: load.order }
      : (stockMissionOf(scene.game, scene.name) ?? {});
    return { scene, number: number ?? LAST, order: order ?? LAST };
  });
  return ranked
    .sort(
      (a, b) =>
        a.number - b.number ||
        a.order - b.order ||
        a.scene.name.localeCompare(b.scene.name, 'en', { numeric: true }),
    )
    .map(({ scene }) => scene);
}

export function missionsOf(db: Db, collection: Collection): Mission[] {
  const titled = scenesAsPlayed(db, collection).filter(({ mission }) => mission !== null);
  return groupBy(inScriptOrder(titled, scriptsOf(db, collection)), ({ mission }) =>
    mission?.toLowerCase(),
  ).map(([, scenes]) => ({
    collectionName: collection.name,
    title: scenes[0]?.mission ?? '',
    scenes,
  }));
}
