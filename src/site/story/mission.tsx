import type { VNode } from 'preact';
import { groupBy } from '../../core/group-by.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import { CharacterLink, ModelLabelled, SceneLink } from '../components/links.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import { languagesOf } from '../components/transcript.js';
import { inEachLanguage, WikiText } from '../components/wiki-text.js';
import type { PageKind, Visit, Page } from '../page.js';
import { paths, anchors } from '../paths.js';
import { FilmStrip } from '../scene/storyboard.js';
import { missionEntry } from '../search/entry.js';
import { languageNames, languageTag, totalLength } from '../words.js';
import { missionsByCollection } from './missions.js';
import { speakersHome, Kicker, StoryLines, SceneNotes } from './parts.js';
import { splitSubject, type StoryScene, pageIdOf } from './query.js';

const MISSION_PAGE = graphql(`
  query MissionPage($collection: String!, $name: String!) {
    mission(collection: $collection, title: $name) {
      title
      titles {
        language
        title
      }
      collection {
        name
        game
        base
      }
      scenes {
        ...StoryScene
        ownMission
        shots {
          startMs
        }
        cast {
          character
          isModelLabelled
        }
        subtitles {
          ...Heard
        }
      }
    }
  }
`);

const MISSION_WIKI = graphql(`
  query MissionWiki($collection: String!, $name: String!, $language: String) {
    mission(collection: $collection, title: $name) {
      mediaWiki: wikiText(format: MEDIAWIKI, language: $language)
      markdown: wikiText(format: MARKDOWN, language: $language)
    }
  }
`);

export const missionPages: PageKind = {
  pathOf: paths.mission,
  subjects: async ({ query }) =>
    (await missionsByCollection(query)).flatMap(({ collection, missions }) =>
      missions.map(({ title }) => `${collection.name}/${title}`),
    ),
  load,
};

async function load({ query }: Visit, subject: string): Promise<Page | null> {
  const variables = splitSubject(subject);
  const { mission } = await query(MISSION_PAGE, variables);
  if (!mission) return null;
  const { title, collection, scenes } = mission;
  const subtitles = scenes.flatMap((scene) => scene.subtitles);
  const wikiTexts = await inEachLanguage(
    languagesOf(subtitles),
    async (language) => (await query(MISSION_WIKI, { ...variables, language })).mission,
  );
  const otherTitles = mission.titles.filter((other) => other.title !== title);
  const named = scenes.flatMap((scene) =>
    [
      ...scene.cast.map(({ character }) => character),
      ...scene.subtitles.map(({ speaker }) => speaker),
    ].flatMap((name) => (name ? [{ name, collection: speakersHome(scene) }] : [])),
  );
  const characters = groupBy(named, ({ name }) => name.toLowerCase()).flatMap(([, [first]]) => first ?? []);
  const alsoKnownAs = otherTitles.map((other) => other.title).join(' ');

  return {
    title,
    section: paths.missions,
    description: `The mission "${title}" has ${count(scenes.length, 'cutscene')}.`,
    preview: (drawn) => scenes.map((scene) => drawn.still(pageIdOf(scene))).find(Boolean),
    source: { document: MISSION_PAGE, variables },
    searchEntries: scenes
      .filter(({ isInherited }) => !isInherited)
      .map((scene) => ({
        ...missionEntry(scene, title),
        alsoKnownAs: scene.ownMission ? undefined : alsoKnownAs,
      })),
    body: (
      <>
        <Slate
          kicker={<Kicker noun="Mission" collection={collection} />}
          title={title}
          facts={[
            ['Scenes', scenes.length],
            ['Length', totalLength(scenes)],
            ['Lines', subtitles.length || null],
          ]}
        >
          {characters.length > 0 && (
            <p class="lead">
              With{' '}
              {characters.map((character, index) => [index > 0 && ', ', <CharacterLink {...character} />])}.{' '}
              {scenes.some(({ cast }) => cast.some(({ isModelLabelled }) => isModelLabelled)) && (
                <ModelLabelled />
              )}
            </p>
          )}
          {otherTitles.length > 0 && (
            <p class="see-also muted">
              {otherTitles.map((other, index) => [
                index > 0 && ' · ',
                `${languageNames([other.language])}: `,
                <span lang={languageTag(other.language)}>{other.title}</span>,
              ])}
            </p>
          )}
        </Slate>
        <Section title="Scenes" note="In the order of the script">
          <ol class="story">
            {scenes.map((scene) => (
              <MissionScene scene={scene} />
            ))}
          </ol>
        </Section>
        <StoryLines
          title="Transcript"
          scenes={scenes.map((scene) => [scene, scene.subtitles])}
          withSpeakers
        />
        <WikiText texts={wikiTexts} />
      </>
    ),
  };
}

function MissionScene({ scene }: { scene: StoryScene & { shots: { startMs: number }[] } }): VNode {
  return (
    <li id={anchors.scene(scene.name)}>
      <h3>
        <SceneLink id={pageIdOf(scene)} name={scene.name} /> <SceneNotes scene={scene} />
      </h3>
      {scene.description && <p class="muted">{scene.description}</p>}
      <FilmStrip id={pageIdOf(scene)} shots={scene.shots} />
    </li>
  );
}
