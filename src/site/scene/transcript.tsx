import type { VNode } from 'preact';
import { Link } from '../components/links.js';
import { InLanguages, Lines, languagesOf } from '../components/transcript.js';
import { useEdition } from '../edition.js';
import { paths } from '../paths.js';
import { languageNames } from '../words.js';
import type { Scene } from './query.js';

export function Transcript({ scene: { subtitles, collection } }: { scene: Scene }): VNode {
  return (
    <InLanguages title="Transcript" subtitles={subtitles}>
      {(language) => <Lines subtitles={subtitles} language={language} collection={collection.name} />}
    </InLanguages>
  );
}

export function SubtitleDownloads({ scene }: { scene: Scene }): VNode | null {
  const languages = languagesOf(scene.subtitles);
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
