import { creditOf } from '../../catalog/contents/look-ups/index.js';
import { missionIn } from '../../catalog/contents/look-ups/missions.js';
import { isClassic } from '../../core/game.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import type { Vec3 } from '../../formats/records/fields.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import { placeOfScene } from '../../scenes/place.js';
import { sameName } from '../../scenes/records.js';
import { labelOf, missionTitleOf, type SceneScript } from '../../scenes/script.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Mission, Place as PlaceSource, Scene } from '../sources.js';
import { collectionNamed } from './collections.js';
import { recordReaders } from './records.js';

const indexedOffset = recordReaders(({ assetId }: Scene) => ({
  sceneId: assetId,
  part: 0,
  section: null,
})).last(CLASSIC.info, 'position');

export async function scriptOf(
  context: Context,
  { collectionName, name }: Scene,
): Promise<SceneScript | undefined> {
  return (await load.story(context, collectionName))?.scripts.get(name);
}

/** The index holds what the game's script says of an inherited scene, and the mod may have another. */
export async function offsetOf(context: Context, scene: Scene): Promise<Vec3 | null> {
  const script = scene.isInherited ? await scriptOf(context, scene) : undefined;
  return script?.offset ?? indexedOffset(scene, {}, context);
}

export function missionOf(
  context: Context,
  scene: Scene,
  language?: string | null,
): string | null | Promise<string | null> {
  if (language == null && !scene.isInherited) return scene.mission;
  return load
    .story(context, scene.collectionName)
    .then((story) => (story ? missionIn(story, scene, language) : scene.mission));
}

export async function placeOf(context: Context, scene: Scene): Promise<PlaceSource | null> {
  const { collectionName, game } = scene;
  if (!isClassic(game)) return null;
  const [offset, zones, script] = await Promise.all([
    offsetOf(context, scene),
    load.zones(context, collectionName),
    scriptOf(context, scene),
  ]);
  const place = placeOfScene(game, offset, zones ?? [], script);
  return place && { ...place, collectionName };
}

/** A zone whose name is in no imported GXT goes by its key. */
export async function zoneNameOf(
  context: Context,
  collection: string,
  key: string | null,
  language?: string | null,
): Promise<string | null> {
  return key && (labelOf((await load.textSources(context, collection)) ?? [], key, language) ?? key);
}

export async function titleOf(
  context: Context,
  { title, scenes }: Mission,
  language?: string | null,
): Promise<string> {
  const scripted = scenes.find(({ ownMission }) => ownMission === null);
  return (scripted && (await missionOf(context, scripted, language))) ?? title;
}

export async function missionsIn(context: Context, collection: string): Promise<Mission[]> {
  return (await load.missions(context, collection.toLowerCase())) ?? [];
}

const sceneFields = {
  mission: (scene, { language }, context) => missionOf(context, scene, language),
  scriptUses: async (scene, _, context) =>
    ((await scriptOf(context, scene))?.loads ?? []).map(({ mission, script, order, tables, area }) => ({
      missionNumber: mission,
      scriptName: script,
      order,
      textTables: tables,
      area,
    })),
  place: (scene, _, context) => placeOf(context, scene),
  descriptionCredit: creditOf,
} satisfies ClassicSceneResolvers & Gta4SceneResolvers;

export const missionResolvers: Resolvers = {
  Query: {
    unresolvedScenes: async (_, { collection }, context) =>
      (await load.unresolvedScenes(context, collection.toLowerCase())) ?? [],
    async zones(_, { collection }, context) {
      const collectionName = collection.toLowerCase();
      return ((await load.zones(context, collectionName)) ?? []).map((zone) => ({ ...zone, collectionName }));
    },
    missions: (_, { collection }, context) => missionsIn(context, collection),
    mission: async (_, { collection, title }, context) =>
      (await missionsIn(context, collection)).find((mission) => sameName(mission.title, title.trim())) ??
      null,
  },
  ClassicScene: { ...sceneFields, offset: (scene, _, context) => offsetOf(context, scene) },
  Gta4Scene: sceneFields,

  Mission: {
    async titles({ collectionName, scenes }, _, context) {
      const { scripts, texts = [] } = (await load.story(context, collectionName)) ?? {};
      const script = scripts?.get(scenes.find(({ ownMission }) => ownMission === null)?.name ?? '');
      return [...new Set(texts.map(({ language }) => language))].flatMap((language) => {
        const title = missionTitleOf(
          script,
          texts.filter((source) => source.language === language),
        );
        return title ? [{ language, title }] : [];
      });
    },
    title: (mission, { language }, context) => titleOf(context, mission, language),
    collection: ({ collectionName }, _, context) => collectionNamed(context, collectionName),
  },
  Place: {
    zone: ({ collectionName, zoneKey }, { language }, context) =>
      zoneNameOf(context, collectionName, zoneKey, language),
  },
  Zone: {
    name: async ({ collectionName, key }, { language }, context) =>
      (await zoneNameOf(context, collectionName, key, language)) ?? key,
  },
};
