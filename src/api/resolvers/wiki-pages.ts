// Plans every page of a collection's wiki. A mod's pages show the game as it plays with the mod.
import type { Collection } from '../../catalog/contents/collections.js';
import { scenesAsPlayed } from '../../catalog/contents/look-ups/missions.js';
import { type Game, GAMES } from '../../core/game.js';
import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import type { QueryWikiPagesArgs } from '../../generated/graphql.js';
import type { CastEntry } from '../../render/cast-roles.js';
import { linkTo, type PageLink } from '../../render/wiki/article.js';
import { animationsArticle, collectionArticle } from '../../render/wiki/collection-article.js';
import { fandomPages } from '../../render/wiki/fandom.js';
import { modelArticle } from '../../render/wiki/model-article.js';
import { linkedPages, type PlannedArticle, type WikiPage } from '../../render/wiki/pages.js';
import { sceneArticle, type SceneFacts } from '../../render/wiki/scene-article.js';
import { characterArticle, type CharacterFacts, missionArticle } from '../../render/wiki/story-articles.js';
import { titleWords } from '../../render/wiki/titles.js';
import type { Context } from '../context.js';
import type { Scene } from '../sources.js';
import { charactersIn } from './characters.js';
import { missionsIn, titleOf } from './missions.js';
import { factsOfAll, setsOf } from './wiki-facts.js';

type WikiRequest = Omit<QueryWikiPagesArgs, 'collection'>;

const playedBy = ({ character, vehicle }: CastEntry): PageLink | undefined =>
  linkTo('character', character) ?? linkTo('vehicle', vehicle) ?? undefined;

function vehiclesIn(
  scenes: readonly SceneFacts[],
  unknownCastCount: number,
): (CharacterFacts & { scenes: SceneFacts[] })[] {
  const roles = scenes.flatMap((scene) =>
    scene.cast.flatMap((role) => (role.vehicle ? [{ ...role, scene }] : [])),
  );
  return groupBy(roles, ({ vehicle }) => vehicle?.toLowerCase())
    .map(([, own]) => ({
      name: own[0]?.vehicle ?? '',
      description: [...new Set(own.flatMap(({ description }) => description ?? []))].join('\n') || null,
      isModelLabelled: own.some(({ isModelLabelled }) => isModelLabelled),
      models: [...new Set(own.map(({ model }) => model))].sort(),
      scenes: [...new Set(own.map(({ scene }) => scene))].map((scene) => ({ ...scene, lines: [] })),
      unknownCastCount,
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** The index comes first. */
async function everyArticle(
  context: Context,
  collection: Collection,
  game: Game,
  { language, style, pictures }: WikiRequest,
): Promise<PlannedArticle[]> {
  const { name } = collection;
  const scenes = await factsOfAll(context, scenesAsPlayed(context.db, collection), language);
  const byId = new Map(scenes.map((scene) => [scene.id, scene]));
  const among = (own: readonly Scene[]): SceneFacts[] => own.flatMap(({ id }) => byId.get(id) ?? []);
  const unknownCastCount = scenes.filter(({ cast }) => cast.length === 0).length;
  const vehicles = vehiclesIn(scenes, unknownCastCount);
  const [missions, characters] = await Promise.all([missionsIn(context, name), charactersIn(context, name)]);
  function pictureOf(of: 'scene' | 'model', names: readonly string[]): string | undefined {
    const best = pictures?.find((picture) => names.includes(picture[of]?.toLowerCase() ?? ''));
    return best && titleWords(best.file);
  }

  const indexed = scenes.map((scene) => ({
    ...scene,
    cast: scene.cast.map(
      (role): PageLink => (style === 'FANDOM' && playedBy(role)) || { kind: 'model', name: role.model },
    ),
    inferred: scene.cast.some(({ inferred }) => inferred),
  }));
  const pages: PlannedArticle[] = [
    { kind: 'index', name, article: collectionArticle(name, game, indexed, { characters, vehicles }) },
  ];
  const places = new Map<string, PlannedArticle['partOf']>();
  for (const mission of missions) {
    const [text, own] = [
      await titleOf(context, mission, language),
      mission.scenes.map((scene) => scene.name),
    ];
    const link: PageLink = { kind: 'mission', name: mission.title, text };
    own.forEach((scene, at) => places.set(scene, { ...link, number: own.length > 1 ? at + 1 : undefined }));
    const picture = own.map((scene) => pictureOf('scene', [scene])).find(Boolean);
    pages.push({ ...link, picture, article: missionArticle(text, among(mission.scenes)) });
  }
  const addRole = (kind: 'character' | 'vehicle', role: CharacterFacts, own: SceneFacts[]): number =>
    pages.push({
      kind,
      name: role.name,
      picture: pictureOf('model', role.models),
      article: characterArticle(role, own),
    });
  for (const character of characters) addRole('character', character, among(character.scenes));
  for (const vehicle of vehicles) addRole('vehicle', vehicle, vehicle.scenes);
  for (const scene of scenes)
    pages.push({
      kind: 'scene',
      name: scene.name,
      picture: pictureOf('scene', [scene.name]),
      partOf: places.get(scene.name),
      article: sceneArticle(scene),
    });

  const appearances = scenes.flatMap((scene) =>
    groupBy(scene.cast, ({ model }) => model).map(([model, roles]) => ({ ...scene, model, roles })),
  );
  for (const [model, own] of groupBy(appearances, (appearance) => appearance.model)) {
    const roles = own[0]?.roles.slice(0, 1) ?? [];
    pages.push({
      kind: 'model',
      name: model,
      picture: pictureOf('model', [model]),
      partOf: roles.map(playedBy)[0],
      article: modelArticle(model, own, { sceneCount: own.length, roles, unknownCastCount }),
    });
  }
  return pages;
}

export async function wikiPagesOf(
  context: Context,
  collection: Collection,
  request: WikiRequest,
): Promise<WikiPage[]> {
  const { name, game } = collection;
  const { format = null, style } = request;
  if (style === 'FANDOM' && format === 'MARKDOWN')
    throw new InputError('INVALID_VALUE', 'The fandom style is MediaWiki text, and has no Markdown.');
  const articles: PlannedArticle[] = game
    ? await everyArticle(context, collection, game, request)
    : [{ kind: 'index', name, article: animationsArticle(name, await setsOf(context, name)) }];
  if (style !== 'FANDOM') return linkedPages(name, articles, format);
  const isGames = game && GAMES[game].collection === name;
  return fandomPages(name, isGames ? GAMES[game].title : name, articles);
}
