import { creditOf, requireCollection } from '../../catalog/contents/look-ups/index.js';
import type { SceneOwner } from '../../catalog/contents/look-ups/scenes.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import { subtitleFile } from '../../render/subtitle-file.js';
import {
  animationsArticle,
  collectionArticle,
  type IndexedScene,
} from '../../render/wiki/collection-article.js';
import { modelArticle } from '../../render/wiki/model-article.js';
import { printArticle } from '../../render/wiki/print.js';
import { sceneArticle } from '../../render/wiki/scene-article.js';
import { characterArticle, missionArticle } from '../../render/wiki/story-articles.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Scene } from '../sources.js';
import { rolesOf } from './characters.js';
import { titleOf } from './missions.js';
import {
  castEntriesOf,
  factsOfAll,
  placedSummaryOf,
  requireLanguage,
  roleOf,
  setsOf,
  spokenLinesOf,
} from './wiki-facts.js';
import { wikiPagesOf } from './wiki-pages.js';

const EVERY_SCENE = { filter: {}, page: { limit: Number.MAX_SAFE_INTEGER } };

function scenesOf(context: Context, kind: SceneOwner, owner: string): Promise<Scene[]> {
  return load.scenesOf(context, owner, { kind, ...EVERY_SCENE });
}

const sceneFields = {
  wikiText: async (scene, { format, language }, context) =>
    printArticle((await factsOfAll(context, [scene], language)).flatMap(sceneArticle), format),
  async subtitleFile(scene, { format, language }, context) {
    const lines = await spokenLinesOf(context, scene, language);
    await requireLanguage(context, scene.collectionName, language, lines);
    return subtitleFile(lines, format ?? 'SRT');
  },
} satisfies ClassicSceneResolvers & Gta4SceneResolvers;

export const wikiResolvers: Resolvers = {
  Query: {
    wikiPages: (_, { collection, ...request }, context) =>
      wikiPagesOf(context, requireCollection(context.db, collection), request),
  },
  ClassicScene: sceneFields,
  Gta4Scene: sceneFields,
  Mission: {
    async wikiText(mission, { format, language }, context) {
      const [title, scenes] = await Promise.all([
        titleOf(context, mission, language),
        factsOfAll(context, mission.scenes, language),
      ]);
      return printArticle(missionArticle(title, scenes), format);
    },
  },
  Character: {
    // A lead is in nearly every scene of a game, so their whole facts would fill the memory.
    async wikiText(character, { format, language }, context) {
      const scenes = await Promise.all(
        character.scenes.map(async (scene) => ({
          ...(await placedSummaryOf(context, scene, language)),
          lines: character.keys.size > 0 ? await spokenLinesOf(context, scene, language) : [],
        })),
      );
      await requireLanguage(
        context,
        character.collectionName,
        language,
        scenes.flatMap(({ lines }) => lines),
      );
      return printArticle(characterArticle(character, scenes), format);
    },
  },
  Model: {
    async wikiText({ name }, { format }, context) {
      const [scenes, roles, counted] = await Promise.all([
        scenesOf(context, 'model', name),
        rolesOf(context, name),
        load.modelSceneCount(context, name),
      ]);
      const appearances = scenes.map(async (scene) => ({
        ...scene,
        roles: await castEntriesOf(context, scene, name),
      }));
      return printArticle(
        modelArticle(name, await Promise.all(appearances), {
          roles: roles.map(roleOf),
          sceneCount: counted?.count ?? 0,
        }),
        format,
      );
    },
  },
  Collection: {
    async wikiText({ name, game }, { format }, context) {
      if (!game) return printArticle(animationsArticle(name, await setsOf(context, name)), format);
      const scenes = (await scenesOf(context, 'collection', name)).map(
        async (scene): Promise<IndexedScene> => {
          const cast = await load.cast(context, scene.assetId);
          return {
            ...scene,
            credit: creditOf(scene),
            cast: cast.map(({ modelName }) => ({ kind: 'model', name: modelName })),
            inferred: cast.some(({ inferred }) => inferred),
          };
        },
      );
      return printArticle(collectionArticle(name, game, await Promise.all(scenes)), format);
    },
  },
};
