import type { VNode } from 'preact';
import { isNamedFontMap } from '../../../src/formats/gxt/font-map.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { mutate } from '../api.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { useQuery } from '../ui/hooks.js';
import { Card, Problem } from '../ui/parts.js';
import { FONT_PREVIEWS, FontChooser, type Language } from './font-chooser.js';

const SET_FONT = graphql(`
  mutation SetFont($collection: String!, $language: String!, $map: String) {
    result: fontSet(collection: $collection, language: $language, map: $map) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
      }
    }
  }
`);

interface RowProps extends Language {
  map: string | undefined;
  onChange(): void;
}

function LanguageRow({ collection, language, map, onChange }: RowProps): VNode {
  const { data, error } = useQuery(FONT_PREVIEWS, { collection, language, maps: [map ?? null] });
  const [preview] = data?.fontPreviews ?? [];
  const choose = (): void =>
    void ask({
      title: `Which font is the ${language} text written for?`,
      action: 'Use this font',
      body: <FontChooser collection={collection} language={language} current={map ?? ''} />,
      answer: (form) =>
        mutate(SET_FONT, { collection, language, map: typedIn(form, 'map') || null }).then(onChange),
    });
  return (
    <article class="changed stack">
      <div class="row">
        <h3>{language}</h3>
        <small>{map && (isNamedFontMap(map) ? map : 'your own map')}</small>
        <button
          class={preview?.isDoubtful ? 'primary' : ''}
          aria-label={`Choose the font of ${language}`}
          onClick={choose}
        >
          Choose the font…
        </button>
      </div>
      <p class="muted">{preview?.lines[0]}</p>
      <Problem text={error ?? (preview?.isDoubtful ? 'Its letters seem to be wrong.' : undefined)} />
    </article>
  );
}

interface FontCardProps {
  collection: string;
  languages: string[];
  fonts: { language: string; map: string }[];
  onChange(): void;
}

export function FontCard({ collection, languages, fonts, onChange }: FontCardProps): VNode | null {
  return languages.length > 0 ? (
    <Card title="Fonts">
      <p>A translation may draw its own letters in place of the game’s.</p>
      {languages.map((language) => (
        <LanguageRow
          key={language}
          {...{ collection, language, onChange }}
          map={fonts.find((font) => font.language === language)?.map}
        />
      ))}
    </Card>
  ) : null;
}
