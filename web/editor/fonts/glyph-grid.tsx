import type { VNode } from 'preact';
import { InputError } from '../../../src/core/input-error.js';
import { glyphsOf, printFontMap } from '../../../src/formats/gxt/font-map.js';
import type { Glyph } from '../../../src/formats/gxt/fonts.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { useQuery } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';

const GLYPHS = graphql(`
  query FontGlyphs($collection: String!, $language: String!) {
    fontGlyphs(collection: $collection, language: $language) {
      code
      stockLetter
      png
    }
  }
`);

/** Null while the map's lines have a fault, which typing here would write over. */
function readable(map: string): Glyph[] | null {
  try {
    return map.trim() ? glyphsOf(map) : [];
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

interface GlyphGridProps {
  collection: string;
  language: string;
  map: string;
  onChange(map: string): void;
}

/** Each picture of the font, with the letters that the map gives its code. */
export function GlyphGrid({ collection, language, map, onChange }: GlyphGridProps): VNode {
  const { data, error } = useQuery(GLYPHS, { collection, language });
  if (!data) return <Problem text={error} />;
  if (data.fontGlyphs.length === 0)
    return (
      <p class="muted">
        With the translation’s fonts.txd in the mod, you could type the letter under each of its pictures
        here.
      </p>
    );
  const glyphs = readable(map);
  const lettersOf = (code: number): string =>
    (glyphs ?? []).flatMap(([own, letter]) => (own === code ? [letter] : [])).join('');
  const set = (code: number, typed: string): void => {
    const letters = new Set(typed.normalize('NFC').replace(/[\s~]/g, ''));
    const others = (glyphs ?? []).filter(([own]) => own !== code);
    onChange(printFontMap([...others, ...Array.from(letters, (letter): Glyph => [code, letter])]));
  };
  return (
    <>
      <p class="muted">
        Type the letter under each picture that is not the game’s own. A picture may stand for two.
      </p>
      <div class="glyphs screen">
        {data.fontGlyphs.map(({ code, stockLetter, png }) => (
          <label key={code}>
            <img alt="" src={`data:image/png;base64,${png}`} />
            <input
              aria-label={`Code ${code.toString(16).toUpperCase()}`}
              autocomplete="off"
              disabled={!glyphs}
              placeholder={stockLetter ?? ''}
              value={lettersOf(code)}
              onInput={({ currentTarget }) => set(code, currentTarget.value)}
            />
          </label>
        ))}
      </div>
    </>
  );
}
