import type { VNode } from 'preact';
import { asShown } from '../../render/spoken-line.js';
import { subtitleFile } from '../../render/subtitle-file.js';
import { languagesOf } from '../components/transcript.js';
import { useEdition } from '../edition.js';
import { paths } from '../paths.js';
import { languageNames, languageTag } from '../words.js';
import { stageOfScene } from './counterparts.js';
import type { Scene } from './query.js';

/** A page that is opened from a disk may not load a track from a file, so each is in its own address. */
function trackOf({ subtitles }: Scene, language: string): string {
  const lines = asShown(subtitles).map(({ translations, ...line }) => ({
    ...line,
    text: translations.find((own) => own.language === language)?.text ?? null,
  }));
  return `data:text/vtt;charset=utf-8,${encodeURIComponent(subtitleFile(lines, 'VTT'))}`;
}

/** On a site with videos. web/site/scene/ takes it into the player. */
export function Video({ scene }: { scene: Scene }): VNode | null {
  const { drawn, href } = useEdition();
  const path = drawn?.video(scene.id);
  const poster = drawn?.still(scene.id) ?? paths.still(scene.id, 1);
  return path ? (
    <video src={href(path)} poster={href(poster)} preload="metadata" controls playsInline>
      {languagesOf(scene.subtitles).map((language, index) => (
        <track
          id={`track-${language}`}
          kind="captions"
          src={trackOf(scene, language)}
          srclang={languageTag(language)}
          label={languageNames([language])}
          default={index === 0}
        />
      ))}
    </video>
  ) : null;
}

/** Says why a scene that has a camera can be followed only on its plan. */
export function NoPicture({ scene }: { scene: Scene }): VNode | null {
  const { drawn, stage } = useEdition();
  if (!scene.hasCamera || stage(stageOfScene(scene)) || drawn?.video(scene.id)) return null;
  return (
    <p class="notice">
      <span class="badge">no video</span> This site was published without videos and without the game’s files,
      so the scene plays only as a plan of its camera.
      {!drawn?.still(scene.id) && ' It has no pictures either, so the storyboard is a sketch.'}
    </p>
  );
}
