import type { ComponentChildren, VNode } from 'preact';
import { graphql } from '../../generated/site/gql.js';
import type { HeardFragment } from '../../generated/site/graphql.js';
import { clock } from '../../render/clock.js';
import { asShown, GUESS, GUESSED_SPEAKERS } from '../../render/spoken-line.js';
import { anchors, paths } from '../paths.js';
import { languageTag } from '../words.js';
import { Link, CharacterLink } from './links.js';
import { Section } from './section.js';

export const HEARD = graphql(`
  fragment Heard on Subtitle {
    sceneTimeMs
    durationMs
    key
    speaker
    speakerGuess {
      speaker
    }
    translations {
      language
      text
    }
  }
`);

export type Heard = HeardFragment;

const DEFAULT_LANGUAGE = 'american';

/** Those with words that can be read, the default first. With none, the keys alone are shown. */
export function languagesOf(subtitles: readonly Heard[]): string[] {
  const readable = subtitles.flatMap(({ translations }) => translations.filter(({ text }) => text !== null));
  return [...new Set(readable.map(({ language }) => language))]
    .sort()
    .sort((a, b) => Number(b === DEFAULT_LANGUAGE) - Number(a === DEFAULT_LANGUAGE));
}

interface InLanguagesProps {
  title: string;
  subtitles: readonly Heard[];
  /** Null where only keys can be shown. */
  children: (language: string | null) => ComponentChildren;
}

/** One fold for each language, of which one is open at a time. */
export function InLanguages({ title, subtitles, children: linesIn }: InLanguagesProps): VNode | null {
  if (subtitles.length === 0) return null;
  const languages = languagesOf(subtitles);
  const hasText = subtitles.some(({ translations }) => translations.length > 0);
  const why = hasText
    ? 'Keys only: the font of its GXT file is unknown'
    : 'Keys only: no GXT file here has their words';
  return (
    <Section title={title} note={languages.length === 0 && why}>
      {languages.length === 0 && linesIn(null)}
      {languages.map((language, index) => (
        <details class="fold language" name="language" data-language={language} open={index === 0}>
          <summary>{language}</summary>
          {linesIn(language)}
        </details>
      ))}
    </Section>
  );
}

interface LinesProps {
  subtitles: readonly Heard[];
  language: string | null;
  /** Whose characters the speakers are. Left out where they go without saying. */
  collection?: string;
  /** Given on any page but the scene's own, to which the times then lead. */
  sceneId?: string;
}

export function Lines({ subtitles, language, collection, sceneId }: LinesProps): VNode {
  const lines = asShown(subtitles);
  const ids = lines.map(({ sceneTimeMs }) => anchors.line(language ?? 'key', sceneTimeMs));
  return (
    <ol
      class={language ? 'transcript' : 'transcript keys'}
      lang={language ? languageTag(language) : undefined}
    >
      {lines.map(({ sceneTimeMs, durationMs, key, speaker, speakerGuess, translations }, index) => {
        const id = ids[index];

        const text = translations.find((translation) => translation.language === language)?.text;
        const timing = {
          id: id === ids[index - 1] ? undefined : id,
          'data-from': sceneTimeMs,
          'data-to': sceneTimeMs + durationMs,
        };
        return (
          <li {...(sceneId ? {} : timing)}>
            {sceneId ? (
              <Link to={paths.scene(sceneId)} anchor={id}>
                {clock(sceneTimeMs, 1)}
              </Link>
            ) : (
              <a href={`#${id}`}>{clock(sceneTimeMs, 1)}</a>
            )}
            {speaker && collection && (
              <b class="speaker">
                <CharacterLink collection={collection} name={speaker} />
              </b>
            )}
            {speakerGuess && collection && (
              <span class="speaker muted" title={GUESSED_SPEAKERS}>
                {speakerGuess.speaker} {GUESS}
              </span>
            )}
            {text && <p>{text}</p>}
            <code>{key}</code>
          </li>
        );
      })}
    </ol>
  );
}
