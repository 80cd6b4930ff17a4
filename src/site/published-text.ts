import type { RunQuery } from '../api/run-query.js';
import { InputError } from '../core/input-error.js';
import { count } from '../core/wording.js';
import { graphql } from '../generated/site/gql.js';
import type { WikiPagesQueryVariables } from '../generated/site/graphql.js';
import type { SubtitleFormat } from '../render/subtitle-file.js';
import type { WikiFormat } from '../render/wiki/article.js';
import type { WikiPage } from '../render/wiki/pages.js';

const ENGLISH = ['american', 'english'] as const;

/** The date of what only the built-in lists tell. */
const NEVER_CHANGED = '2001-01-15T00:00:00Z';

const SCENE_LANGUAGES = graphql(`
  query SceneLanguages($id: ID!) {
    scene(id: $id) {
      collection {
        languages
      }
    }
  }
`);

const SCENE_TEXT = graphql(`
  query SceneText($id: ID!, $wiki: WikiFormat, $subtitles: SubtitleFormat, $language: String) {
    scene(id: $id) {
      subtitles {
        textStatus(language: $language)
      }
      wikiText(format: $wiki, language: $language)
      subtitleFile(format: $subtitles, language: $language)
    }
  }
`);

const MODEL_TEXT = graphql(`
  query ModelText($name: String!, $format: WikiFormat) {
    model(name: $name) {
      wikiText(format: $format)
    }
  }
`);

const COLLECTION_TEXT = graphql(`
  query CollectionText($name: String!, $format: WikiFormat) {
    collection(name: $name) {
      wikiText(format: $format)
    }
  }
`);

const COLLECTION_LANGUAGES = graphql(`
  query CollectionLanguages($name: String!) {
    collection(name: $name) {
      languages
    }
  }
`);

const STORY_TEXT = graphql(`
  query StoryText(
    $collection: String!
    $name: String!
    $format: WikiFormat
    $language: String
    $isMission: Boolean!
  ) {
    mission(collection: $collection, title: $name) @include(if: $isMission) {
      wikiText(format: $format, language: $language)
    }
    character(collection: $collection, name: $name) @skip(if: $isMission) {
      wikiText(format: $format, language: $language)
    }
  }
`);

const WIKI_PAGES = graphql(`
  query WikiPages(
    $collection: String!
    $format: WikiFormat
    $language: String
    $style: WikiStyle
    $pictures: [WikiPictureInput!]
  ) {
    wikiPages(
      collection: $collection
      format: $format
      language: $language
      style: $style
      pictures: $pictures
    ) {
      title
      text
    }
  }
`);

const LAST_CHANGE = graphql(`
  query LastChange($collection: String!) {
    collection(name: $collection) {
      base
    }
    changes(collection: $collection, first: 1) {
      nodes {
        createdAt
      }
    }
  }
`);

export function isSubtitleFormat(format: string): format is SubtitleFormat {
  return format === 'SRT' || format === 'VTT';
}

export interface SceneText {
  text: string;
  /** Why some subtitles show their keys. */
  caveat: string | null;
}

function noScene(id: string): InputError {
  const advice = /\.(x|ifp)$/i.test(id)
    ? 'For animation files, name their collection.'
    : '"cutscenes search" finds ids.';
  return new InputError('NOT_FOUND', `There is no scene "${id}". ${advice}`);
}

async function languageFor(query: RunQuery, id: string, wanted?: string): Promise<string> {
  const { scene } = await query(SCENE_LANGUAGES, { id });
  if (!scene) throw noScene(id);
  return chosenLanguage(scene.collection.languages, wanted);
}

async function languageOfCollection(query: RunQuery, name: string, wanted?: string): Promise<string> {
  const { collection } = await query(COLLECTION_LANGUAGES, { name });
  if (!collection) throw new InputError('NOT_FOUND', `There is no collection "${name}".`);
  return chosenLanguage(collection.languages, wanted);
}

/** One that is asked for by name must exist. Otherwise it is English, or else whatever the collection has. */
function chosenLanguage(languages: string[], wanted?: string): string {
  if (wanted === undefined)
    return ENGLISH.find((name) => languages.includes(name)) ?? languages[0] ?? ENGLISH[0];
  if (languages.includes(wanted.toLowerCase())) return wanted.toLowerCase();
  const choices = languages.length > 0 ? `It has: ${languages.join(', ')}.` : 'Import its GXT file first.';
  throw new InputError('NOT_FOUND', `The collection has no text in "${wanted}". ${choices}`);
}

export async function sceneText(
  query: RunQuery,
  id: string,
  format: WikiFormat | SubtitleFormat,
  wantedLanguage?: string,
): Promise<SceneText> {
  const language = await languageFor(query, id, wantedLanguage);
  const formats = isSubtitleFormat(format) ? { subtitles: format } : { wiki: format };
  const { scene } = await query(SCENE_TEXT, { id, language, ...formats });
  if (!scene) throw noScene(id);
  const wordless = scene.subtitles.map(({ textStatus }) => textStatus).filter((status) => status !== 'FOUND');
  const cause = wordless.includes('UNKNOWN_FONT')
    ? `the font of ${language}.gxt is not known`
    : `no imported ${language}.gxt has them`;
  return {
    text: isSubtitleFormat(format) ? scene.subtitleFile : scene.wikiText,
    caveat:
      wordless.length > 0
        ? `The words of ${count(wordless.length, 'subtitle')} are left out: ${cause}.`
        : null,
  };
}

export async function modelText(query: RunQuery, name: string, format: WikiFormat): Promise<string> {
  const { model } = await query(MODEL_TEXT, { name, format });
  if (!model)
    throw new InputError('NOT_FOUND', `No scene uses "${name}". "cutscenes uses" suggests near names.`);
  return model.wikiText;
}

export async function collectionText(query: RunQuery, name: string, format: WikiFormat): Promise<string> {
  const { collection } = await query(COLLECTION_TEXT, { name, format });
  if (collection) return collection.wikiText;
  throw new InputError(
    'NOT_FOUND',
    `There is no collection "${name}". Name a scene as COLLECTION/${name}, or a model as model:${name}.`,
  );
}

/** The text of a mission or a character. */
export async function storyText(
  query: RunQuery,
  { kind, collection, name }: Record<'kind' | 'collection' | 'name', string>,
  format: WikiFormat,
  wantedLanguage?: string,
): Promise<string> {
  const language = await languageOfCollection(query, collection, wantedLanguage);
  const { mission, character } = await query(STORY_TEXT, {
    collection,
    name,
    format,
    language,
    isMission: kind === 'mission',
  });
  const found = mission ?? character;
  if (!found)
    throw new InputError(
      'NOT_FOUND',
      `"${collection}" has no ${kind} "${name}". "cutscenes search" finds their names.`,
    );
  return found.wikiText;
}

export async function wikiPagesOf(
  query: RunQuery,
  request: Omit<WikiPagesQueryVariables, 'language'> & { language?: string },
): Promise<WikiPage[]> {
  const language = await languageOfCollection(query, request.collection, request.language);
  return (await query(WIKI_PAGES, { ...request, language })).wikiPages;
}

/** When a collection, or the game of a mod, was last changed. */
export async function lastChangeOf(query: RunQuery, name: string): Promise<string> {
  const { collection, changes } = await query(LAST_CHANGE, { collection: name });
  const beneath = collection?.base ? await lastChangeOf(query, collection.base) : NEVER_CHANGED;
  const own = changes.nodes[0]?.createdAt ?? beneath;
  return own > beneath ? own : beneath;
}
