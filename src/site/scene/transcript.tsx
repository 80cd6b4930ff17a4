import type { VNode } from 'preact';
import { clock } from '../../render/clock.js';
import { asShown } from '../../render/spoken-line.js';
import { Link } from '../components/links.js';
import { Section } from '../components/section.js';
import { useEdition } from '../edition.js';
import { anchors, paths } from '../paths.js';
import { languageNames, languageTag } from '../words.js';
import type { Scene } from './query.js';

const DEFAULT_LANGUAGE = 'american';

/** Those with words that can be read, the default first. With none, the keys alone are shown. */
function languagesOf({ subtitles }: Scene): string[] {
  const readable = subtitles.flatMap(({ translations }) => translations.filter(({ text }) => text !== null));
  return [...new Set(readable.map(({ language }) => language))]
    .sort()
    .sort((a, b) => Number(b === DEFAULT_LANGUAGE) - Number(a === DEFAULT_LANGUAGE));
}

export function Transcript({ scene }: { scene: Scene }): VNode | null {
  if (scene.subtitles.length === 0) return null;
  const languages = languagesOf(scene);
  const hasText = scene.subtitles.some(({ translations }) => translations.length > 0);
  const why = hasText
    ? 'Keys only: the font of its GXT file is unknown'
    : 'Keys only: no GXT file here has their words';
  return (
    <Section title="Transcript" note={languages.length === 0 && why}>
      {languages.length === 0 && <Lines scene={scene} language={null} />}
      {languages.map((language, index) => (
        <details class="fold language" name="language" data-language={language} open={index === 0}>
          <summary>{language}</summary>
          <Lines scene={scene} language={language} />
        </details>
      ))}
    </Section>
  );
}

function Lines({ scene, language }: { scene: Scene; language: string | null }): VNode {
  const lines = asShown(scene.subtitles);
  const ids = lines.map(({ sceneTimeMs }) => anchors.line(language ?? 'key', sceneTimeMs));
  return (
    <ol
      class={language ? 'transcript' : 'transcript keys'}
      lang={language ? languageTag(language) : undefined}
    >
      {lines.map(({ sceneTimeMs, durationMs, key, translations }, index) => {
        const id = ids[index];

        const text = translations.find((translation) => translation.language === language)?.text;
        return (
          <li
            id={id === ids[index - 1] ? undefined : id}
            data-from={sceneTimeMs}
            data-to={sceneTimeMs + durationMs}
          >
            <a href={`#${id}`}>{clock(sceneTimeMs, 1)}</a>
            {text && <p>{text}</p>}
            <code>{key}</code>
          </li>
        );
      })}
    </ol>
  );
}

export function SubtitleDownloads({ scene }: { scene: Scene }): VNode | null {
  const languages = languagesOf(scene);
  if (!useEdition().isLive || languages.length === 0) return null;
  return (
    <ul class="files">
      {languages.map((language) => (
        <li>
          <span>{languageNames([language])} subtitles</span>
          <span>
            <Link to={paths.subtitles(scene.id, language, 'SRT')}>SRT</Link> ·{' '}
            <Link to={paths.subtitles(scene.id, language, 'VTT')}>WebVTT</Link>
          </span>
        </li>
      ))}
    </ul>
  );
}
