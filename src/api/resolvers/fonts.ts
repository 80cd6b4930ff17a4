import { fontGlyphs, fontPreviews } from '../../catalog/contents/look-ups/fonts.js';
import type { Resolvers } from '../../generated/graphql.js';

export const fontResolvers: Resolvers = {
  Query: {
    fontPreviews: (_, { collection, language, maps }, { db }) =>
      fontPreviews(
        db,
        collection,
        language,
        maps.map((map) => map ?? null),
      ),
    fontGlyphs: (_, { collection, language }, { db, store }) =>
      (store.showsFiles ? fontGlyphs(db, collection, language) : []).map(({ png, ...glyph }) => ({
        ...glyph,
        png: Buffer.from(png).toString('base64'),
      })),
  },
};
