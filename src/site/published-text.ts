import type { RunQuery } from '../api/run-query.js';
import { InputError } from '../formats/input-error.js';
import type { CollectionTextQuery, ModelTextQuery, SceneTextQuery } from '../generated/site-queries.js';
import type { SubtitleFormat } from '../render/subtitle-file.js';
import type { WikiFormat } from '../render/wiki/article.js';

const SCENE_TEXT = /* GraphQL */ `
  query SceneText($id: ID!, $wiki: WikiFormat, $subtitles: SubtitleFormat, $language: String) {
    scene(id: $id) {
      collection {
        languages
      }
      wikiText(format: $wiki, language: $language)
      subtitleFile(format: $subtitles, language: $language)
    }
  }
`;

const MODEL_TEXT = /* GraphQL */ `
  query ModelText($name: String!, $format: WikiFormat) {
    model(name: $name) {
      wikiText(format: $format)
    }
  }
`;

const COLLECTION_TEXT = /* GraphQL */ `
  query CollectionText($name: String!, $format: WikiFormat) {
    collection(name: $name) {
      wikiText(format: $format)
    }
  }
`;

export function isSubtitleFormat(format: string): format is SubtitleFormat {
  return format === 'SRT' || format === 'VTT';
}

/** A language that is asked for by name must exist. Without one, missing words fall back on keys. */
export async function sceneText(
  query: RunQuery,
  id: string,
  format: WikiFormat | SubtitleFormat,
  language?: string,
): Promise<string> {
  const formats = isSubtitleFormat(format) ? { subtitles: format } : { wiki: format };
  const { scene } = await query<SceneTextQuery>(SCENE_TEXT, { id, language, ...formats });
  if (!scene) throw new InputError('NOT_FOUND', `There is no scene "${id}". "cutscenes search" finds ids.`);
  const { languages } = scene.collection;
  if (language !== undefined && !languages.includes(language.toLowerCase())) {
    const choices = languages.length > 0 ? `It has: ${languages.join(', ')}.` : 'Import its GXT file first.';
    throw new InputError('NOT_FOUND', `The collection has no text in "${language}". ${choices}`);
  }
  return isSubtitleFormat(format) ? scene.subtitleFile : scene.wikiText;
}

export async function modelText(query: RunQuery, name: string, format: WikiFormat): Promise<string> {
  const { model } = await query<ModelTextQuery>(MODEL_TEXT, { name, format });
  if (!model)
    throw new InputError('NOT_FOUND', `No scene uses "${name}". "cutscenes uses" suggests near names.`);
  return model.wikiText;
}

export async function collectionText(query: RunQuery, name: string, format: WikiFormat): Promise<string> {
  const { collection } = await query<CollectionTextQuery>(COLLECTION_TEXT, { name, format });
  if (collection) return collection.wikiText;
  throw new InputError(
    'NOT_FOUND',
    `There is no collection "${name}". Name a scene as COLLECTION/${name}, or a model as model:${name}.`,
  );
}
