import { textSourcesOf } from '../../catalog/game-text.js';
import type { SubtitleText } from '../../catalog/look-ups/scene-contents.js';
import type { Resolvers } from '../../generated/graphql.js';
import { resolveTexts } from '../../scenes/subtitle-text.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Subtitle } from '../sources.js';

const languageIn = (language: string | null | undefined): string => language?.toLowerCase() ?? 'american';

async function translationsOf({ sceneId, part, index }: Subtitle, context: Context): Promise<SubtitleText[]> {
  return (await load.subtitleTexts(context, sceneId)).filter(
    (text) => text.part === part && text.index === index,
  );
}

export async function translationOf(
  subtitle: Subtitle,
  language: string | null | undefined,
  context: Context,
): Promise<SubtitleText | undefined> {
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
