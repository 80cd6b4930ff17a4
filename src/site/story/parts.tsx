import type { VNode } from 'preact';
import { placeName } from '../../render/cast-roles.js';
import { clock } from '../../render/clock.js';
import { CollectionLink } from '../components/links.js';
import { type Heard, InLanguages, Lines } from '../components/transcript.js';
import { collectionTitle } from '../words.js';
import { type StoryScene, hasNoFiles, pageIdOf, type GameCollection } from './query.js';

interface StoryLinesProps {
  title: string;
  scenes: [scene: StoryScene, subtitles: Heard[]][];
  withSpeakers?: boolean;
}

/** The lines of several scenes, one after the other. */
export function StoryLines({ title, scenes, withSpeakers }: StoryLinesProps): VNode {
  return (
    <InLanguages title={title} subtitles={scenes.flatMap(([, subtitles]) => subtitles)}>
      {(language) =>
        scenes.map(
          ([scene, subtitles]) =>
            subtitles.length > 0 && (
              <>
                <h3 class="scene-break">{scene.name}</h3>
                <Lines
                  subtitles={subtitles}
                  language={language}
                  sceneId={pageIdOf(scene)}
                  collection={withSpeakers ? speakersHome(scene) : undefined}
                />
              </>
            ),
        )
      }
    </InLanguages>
  );
}

/** The collection that surely has a page for whoever is in this scene. */
export function speakersHome({ isInherited, collection }: StoryScene): string {
  return (isInherited && collection.base) || collection.name;
}

export function SceneNotes({ scene }: { scene: StoryScene }): VNode {
  const notes = [
    scene.durationMs !== null && clock(scene.durationMs),
    placeName(scene.place),
    scene.isInherited && `as in ${scene.collection.base}`,
    hasNoFiles(scene) && 'no files',
  ];
  return <small>{notes.filter(Boolean).join(' · ')}</small>;
}

export function Kicker({ noun, collection }: { noun: string; collection: GameCollection }): VNode {
  return (
    <>
      {noun} / {collectionTitle(collection)} / <CollectionLink name={collection.name} />
    </>
  );
}
