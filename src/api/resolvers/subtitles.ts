import { textSourcesOf } from '../../catalog/contents/look-ups/index.js';
import type { Resolvers } from '../../generated/graphql.js';
import { resolveTexts, type ResolvedText } from '../../scenes/subtitle-text.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Scene, Subtitle } from '../sources.js';

const languageIn = (language: string | null | undefined): string => language?.toLowerCase() ?? 'american';

/** A scene that a mod inherits is spoken in the mod's words. */
export function subtitlesIn(
  context: Context,
  { assetId, isInherited, collectionName }: Scene,
): Promise<Subtitle[]> {
  return isInherited
    ? load
        .inheritedSubtitles(context, assetId, collectionName)
        .then((rows) => rows.map((row) => ({ ...row, seenFrom: collectionName })))
    : load.subtitles(context, assetId);
}

async function translationsOf(
  { sceneId, part, index, translations }: Subtitle,
  context: Context,
): Promise<ResolvedText[]> {
  if (translations) return translations.toSorted((a, b) => (a.language < b.language ? -1 : 1));
  return (await load.subtitleTexts(context, sceneId)).filter(
    (text) => text.part === part && text.index === index,
  );
}

export async function translationOf(
  subtitle: Subtitle,
  language: string | null | undefined,
  context: Context,
): Promise<ResolvedText | undefined> {
  const wanted = languageIn(language);
  return (await translationsOf(subtitle, context)).find((text) => text.language === wanted);
}

export const subtitleResolvers: Resolvers = {
  Query: {
    async gameText(_, { collection: name, key }, context) {
      const collection = await load.collection(context, name.toLowerCase());
      return collection ? resolveTexts(textSourcesOf(context.db, collection), [{ key }]).flat() : [];
    },
  },
  Subtitle: {
    translations: (subtitle, _, context) => translationsOf(subtitle, context),
    text: (subtitle, { language }) => subtitle.words.of(subtitle, languageIn(language)) ?? null,
    rawText: async (subtitle, { language }, context) =>
      (await translationOf(subtitle, language, context))?.raw ?? null,
    textStatus(subtitle, { language }) {
      const text = subtitle.words.of(subtitle, languageIn(language));
      if (text === undefined) return 'MISSING';
      return text === null ? 'UNKNOWN_FONT' : 'FOUND';
    },
  },
};
