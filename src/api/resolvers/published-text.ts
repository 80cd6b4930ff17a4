import type { SceneOwner } from '../../catalog/look-ups/scenes.js';
import { InputError } from '../../core/input-error.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import type { CastEntry } from '../../render/cast-roles.js';
import type { SpokenLine } from '../../render/spoken-line.js';
import { subtitleFile } from '../../render/subtitle-file.js';
import {
  animationsArticle,
  collectionArticle,
  type IndexedSet,
} from '../../render/wiki/collection-article.js';
import { modelArticle } from '../../render/wiki/model-article.js';
import { printArticle } from '../../render/wiki/print.js';
import { sceneArticle } from '../../render/wiki/scene-article.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Scene } from '../sources.js';
import { collectionNamed, languagesOf } from './collections.js';
import { recordReaders } from './records.js';
import { subtitlesIn, translationOf } from './subtitles.js';

const EVERY_SCENE = { filter: {}, page: { limit: Number.MAX_SAFE_INTEGER } };

const classicOffset = recordReaders(({ assetId }: Scene) => ({
  sceneId: assetId,
  part: 0,
  section: null,
})).last(CLASSIC.info, 'position');
const firstSectionOffset = recordReaders(({ assetId }: Scene) => ({
  sceneId: assetId,
  part: 0,
  section: 0,
})).last(GTA4.offset, 'position');

function scenesOf(context: Context, kind: SceneOwner, owner: string): Promise<Scene[]> {
  return load.scenesOf(context, owner, { kind, ...EVERY_SCENE });
}

async function castOf(context: Context, { assetId }: Scene, model?: string): Promise<CastEntry[]> {
  const [cast, animations] = await Promise.all([
    load.cast(context, assetId),
    load.castAnimations(context, assetId),
  ]);
  return cast
    .filter(({ modelName }) => model === undefined || modelName === model)
    .map(({ part, index, modelName, inferred }) => ({
      part,
      inferred,
      model: modelName,
      animations: animations.filter((own) => own.part === part && own.castIndex === index),
    }));
}

async function linesOf(context: Context, scene: Scene, language?: string | null): Promise<SpokenLine[]> {
  const subtitles = await subtitlesIn(context, scene);
  const lines = await Promise.all(
    subtitles.map(async (subtitle) => ({
      ...subtitle,
      text: (await translationOf(subtitle, language, context))?.text ?? null,
    })),
  );
  if (language && lines.every(({ text }) => text === null)) await requireLanguage(context, scene, language);
  return lines;
}

/** The default language may be absent, as in a collection with no text, and then the keys are shown. */
async function requireLanguage(context: Context, scene: Scene, language: string): Promise<void> {
  if (language.toLowerCase() === 'american') return;
  const languages = await languagesOf(context, await collectionNamed(context, scene.collectionName));
  if (languages.includes(language.toLowerCase())) return;
  const choices = languages.length > 0 ? `It has: ${languages.join(', ')}.` : 'Import its GXT file first.';
  throw new InputError('NOT_FOUND', `The collection has no text in "${language}". ${choices}`);
}

async function setsOf(context: Context, collection: string): Promise<IndexedSet[]> {
  const files = (await load.animationFilesOf(context, collection)).map(async ({ assetId, id }) =>
    (await load.sets(context, assetId)).map((set) => ({ ...set, file: id })),
  );
  return (await Promise.all(files)).flat();
}

const sceneFields = {
  async wikiText(scene, { format, language }, context) {
    const [cast, lines, parts, flagRows, offset] = await Promise.all([
      castOf(context, scene),
      linesOf(context, scene, language),
      load.parts(context, scene.assetId),
      load.flags(context, scene.assetId),
      (scene.game === 'GTA4' ? firstSectionOffset : classicOffset)(scene, {}, context),
    ]);
    const flags = [...new Set(flagRows.map(({ flag, spelling }) => flag ?? spelling))];
    return printArticle(
      sceneArticle({ ...scene, cast, lines, partCount: parts.length, flags, offset }),
      format,
    );
  },
  subtitleFile: async (scene, { format, language }, context) =>
    subtitleFile(await linesOf(context, scene, language), format ?? 'SRT'),
} satisfies ClassicSceneResolvers & Gta4SceneResolvers;

export const publishedTextResolvers: Resolvers = {
  ClassicScene: sceneFields,
  Gta4Scene: sceneFields,
  Model: {
    async wikiText({ name }, { format }, context) {
      const scenes = await scenesOf(context, 'model', name);
      const appearances = scenes.map(async (scene) => ({
        ...scene,
        roles: await castOf(context, scene, name),
      }));
      return printArticle(modelArticle(name, await Promise.all(appearances)), format);
    },
  },
  Collection: {
    async wikiText({ name, game }, { format }, context) {
      if (!game) return printArticle(animationsArticle(name, await setsOf(context, name)), format);
      const scenes = (await scenesOf(context, 'collection', name)).map(async (scene) => {
        const cast = await load.cast(context, scene.assetId);
        return {
          ...scene,
          models: cast.map(({ modelName }) => modelName),
          inferred: cast.some(({ inferred }) => inferred),
        };
      });
      return printArticle(collectionArticle(name, game, await Promise.all(scenes)), format);
    },
  },
};
