import type { Collection } from '../../catalog/contents/collections.js';
import { creditOf, requireCollection } from '../../catalog/contents/look-ups/index.js';
import { scenesAsPlayed } from '../../catalog/contents/look-ups/missions.js';
import { NO_MODEL_NOTE } from '../../catalog/contents/look-ups/notes.js';
import type { SceneOwner } from '../../catalog/contents/look-ups/scenes.js';
import { groupBy } from '../../core/group-by.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import type { CastEntry } from '../../render/cast-roles.js';
import { subtitleFile } from '../../render/subtitle-file.js';
import {
  animationsArticle,
  collectionArticle,
  type IndexedScene,
  type IndexedSet,
} from '../../render/wiki/collection-article.js';
import { modelArticle } from '../../render/wiki/model-article.js';
import { linkedPages, type PlannedArticle } from '../../render/wiki/pages.js';
import { printArticle } from '../../render/wiki/print.js';
import { sceneArticle, type SceneFacts } from '../../render/wiki/scene-article.js';
import type { SceneSummary } from '../../render/wiki/scene-summary.js';
import { characterArticle, missionArticle } from '../../render/wiki/story-articles.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Scene } from '../sources.js';
import { charactersIn, rolesOf } from './characters.js';
import { missionsIn, titleOf } from './missions.js';
import {
  castEntriesOf,
  placedSummaryOf,
  requireLanguage,
  sceneFactsOf,
  spokenLinesOf,
  type Language,
} from './wiki-facts.js';

const EVERY_SCENE = { filter: {}, page: { limit: Number.MAX_SAFE_INTEGER } };

function scenesOf(context: Context, kind: SceneOwner, owner: string): Promise<Scene[]> {
  return load.scenesOf(context, owner, { kind, ...EVERY_SCENE });
}

async function factsOfAll(
  context: Context,
  scenes: readonly Scene[],
  language: Language,
): Promise<(Scene & SceneFacts)[]> {
  const facts = await Promise.all(scenes.map((scene) => sceneFactsOf(context, scene, language)));
  if (scenes[0])
    await requireLanguage(
      context,
      scenes[0].collectionName,
      language,
      facts.flatMap(({ lines }) => lines),
    );
  return facts;
}

async function setsOf(context: Context, collection: string): Promise<IndexedSet[]> {
  const files = (await load.animationFilesOf(context, collection)).map(async ({ assetId, id }) =>
    (await load.sets(context, assetId)).map((set) => ({ ...set, file: id })),
  );
  return (await Promise.all(files)).flat();
}

function indexed(scene: SceneSummary, cast: readonly Pick<CastEntry, 'model' | 'inferred'>[]): IndexedScene {
  return {
    ...scene,
    models: cast.map(({ model }) => model),
    inferred: cast.some(({ inferred }) => inferred),
  };
}

/** The index comes first. A mod's pages show the game as it plays with the mod. */
async function everyArticle(
  context: Context,
  collection: Collection,
  language: Language,
): Promise<PlannedArticle[]> {
  const { name, game } = collection;
  if (!game) return [{ kind: 'index', name, article: animationsArticle(name, await setsOf(context, name)) }];
  const scenes = await factsOfAll(context, scenesAsPlayed(context.db, collection), language);
  const byId = new Map(scenes.map((scene) => [scene.id, scene]));
  const among = (own: readonly Scene[]): SceneFacts[] => own.flatMap(({ id }) => byId.get(id) ?? []);
  const [missions, characters, notes] = await Promise.all([
    missionsIn(context, name),
    charactersIn(context, name),
    load.castNotes(context, name),
  ]);
  const roles = scenes.flatMap((scene) =>
    groupBy(scene.cast, ({ model }) => model).map(([model, own]) => ({ ...scene, model, roles: own })),
  );

  const index = collectionArticle(
    name,
    game,
    scenes.map((scene) => indexed(scene, scene.cast)),
    characters.map((character) => character.name),
  );
  const pages: PlannedArticle[] = [{ kind: 'index', name, article: index }];
  for (const mission of missions)
    pages.push({
      kind: 'mission',
      name: mission.title,
      article: missionArticle(await titleOf(context, mission, language), among(mission.scenes)),
    });
  for (const character of characters)
    pages.push({
      kind: 'character',
      name: character.name,
      article: characterArticle(character, among(character.scenes)),
    });
  for (const scene of scenes) pages.push({ kind: 'scene', name: scene.name, article: sceneArticle(scene) });
  for (const [model, own] of groupBy(roles, (role) => role.model))
    pages.push({
      kind: 'model',
      name: model,
      article: modelArticle(model, own, {
        sceneCount: own.length,
        roles: [notes?.noteOn(model) ?? NO_MODEL_NOTE],
      }),
    });
  return pages;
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
    async wikiPages(_, { collection: name, format, language }, context) {
      const collection = requireCollection(context.db, name);
      return linkedPages(collection.name, await everyArticle(context, collection, language), format);
    },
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
        modelArticle(name, await Promise.all(appearances), { roles, sceneCount: counted?.count ?? 0 }),
        format,
      );
    },
  },
  Collection: {
    async wikiText({ name, game }, { format }, context) {
      if (!game) return printArticle(animationsArticle(name, await setsOf(context, name)), format);
      const scenes = (await scenesOf(context, 'collection', name)).map(async (scene) =>
        indexed(
          { ...scene, credit: creditOf(scene) },
          (await load.cast(context, scene.assetId)).map(({ modelName: model, inferred }) => ({
            model,
            inferred,
          })),
        ),
      );
      return printArticle(collectionArticle(name, game, await Promise.all(scenes)), format);
    },
  },
};
