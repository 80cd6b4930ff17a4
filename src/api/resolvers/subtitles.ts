import { textSourcesOf } from '../../catalog/game-text.js';
import type { SubtitleText } from '../../catalog/look-ups/scene-contents.js';
import type { Resolvers } from '../../generated/graphql.js';
import { resolveTexts } from '../../scenes/subtitle-text.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Subtitle } from '../sources.js';

const DEFAULT_LANGUAGE = 'american';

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
  const wanted = (language ?? DEFAULT_LANGUAGE).toLowerCase();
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
    text: async (subtitle, { language }, context) =>
      (await translationOf(subtitle, language, context))?.text ?? null,
    rawText: async (subtitle, { language }, context) =>
      (await translationOf(subtitle, language, context))?.raw ?? null,
    async textStatus(subtitle, { language }, context) {
      const translation = await translationOf(subtitle, language, context);
      if (!translation) return 'MISSING';
      return translation.text === null ? 'UNKNOWN_FONT' : 'FOUND';
    },
  },
};
