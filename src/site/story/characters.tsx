import type { RunQuery } from '../../api/run-query.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import type { CharacterListQuery } from '../../generated/site/graphql.js';
import { partialListNote, UNCHECKED_NAMES, UNNAMED_LEFT_OUT } from '../../render/cast-roles.js';
import { CharacterLink, ModelLink, ModelLabelled, SceneLink, MissionLink } from '../components/links.js';
import { Portrait } from '../components/portrait.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import { languagesOf, type Heard } from '../components/transcript.js';
import { inEachLanguage, WikiText } from '../components/wiki-text.js';
import type { PageKind, Visit, Page } from '../page.js';
import { paths } from '../paths.js';
import { characterEntry } from '../search/entry.js';
import { collectionTitle } from '../words.js';
import { Kicker, SceneNotes, StoryLines } from './parts.js';
import {
  type GameCollection,
  gameCollections,
  hasOwnScene,
  splitSubject,
  type StoryScene,
  pageIdOf,
} from './query.js';

const CHARACTER_LIST = graphql(`
  query CharacterList($collection: String!) {
    characters(collection: $collection) {
      name
      isModelLabelled
      models {
        name
      }
      scenes {
        isInherited
      }
    }
  }
`);

const CHARACTER_PAGE = graphql(`
  query CharacterPage($collection: String!, $name: String!) {
    character(collection: $collection, name: $name) {
      name
      aliases
      description
      isModelLabelled
      unknownCastCount
      collection {
        name
        game
        base
      }
      models {
        name
        sceneCount
      }
      scenes {
        ...StoryScene
        mission
      }
      lines {
        scene {
          id
        }
        subtitle {
          ...Heard
        }
      }
    }
  }
`);

const CHARACTER_WIKI = graphql(`
  query CharacterWiki($collection: String!, $name: String!, $language: String) {
    character(collection: $collection, name: $name) {
      mediaWiki: wikiText(format: MEDIAWIKI, language: $language)
      markdown: wikiText(format: MARKDOWN, language: $language)
    }
  }
`);

async function charactersByCollection(
  query: RunQuery,
): Promise<{ collection: GameCollection; characters: CharacterListQuery['characters'] }[]> {
  const lists = [];
  for (const collection of await gameCollections(query))
    lists.push({
      collection,
      characters: (await query(CHARACTER_LIST, { collection: collection.name })).characters.filter(
        hasOwnScene,
      ),
    });
  return lists.filter(({ characters }) => characters.length > 0);
}

export const charactersPage: PageKind = { path: paths.characters, menu: 'Characters', load: loadList };

export const characterPages: PageKind = {
  pathOf: paths.character,
  subjects: async ({ query }) =>
    (await charactersByCollection(query)).flatMap(({ collection, characters }) =>
      characters.map(({ name }) => `${collection.name}/${name}`),
    ),
  load,
};

async function loadList({ query }: Visit): Promise<Page> {
  const lists = await charactersByCollection(query);
  return {
    title: 'Characters',
    section: paths.characters,
    body: (
      <>
        <Slate
          kicker="Catalog"
          title="Characters"
          facts={[['Characters', lists.flatMap(({ characters }) => characters).length]]}
        >
          <p class="lead">
            {lists.length > 0
              ? `Whom the models play, each with a number of scenes. ${UNNAMED_LEFT_OUT}`
              : 'No model has a character’s name yet, and no line has a speaker.'}
          </p>
        </Slate>
        {lists.map(({ collection, characters }) => (
          <Section
            title={`${collectionTitle(collection)} (${collection.name})`}
            note={characters.some(({ isModelLabelled }) => isModelLabelled) && UNCHECKED_NAMES}
          >
            <ul class="name-columns">
              {characters.map(({ name, models, scenes }) => (
                <li>
                  <Portrait models={models} collection={collection.name} />
                  <CharacterLink collection={collection.name} name={name} /> <small>{scenes.length}</small>
                </li>
              ))}
            </ul>
          </Section>
        ))}
      </>
    ),
  };
}

async function load({ query }: Visit, subject: string): Promise<Page | null> {
  const variables = splitSubject(subject);
  const { character } = await query(CHARACTER_PAGE, variables);
  if (!character) return null;
  const { name, description, collection, scenes, lines } = character;
  const languages = languagesOf(lines.map(({ subtitle }) => subtitle));
  const wikiTexts = await inEachLanguage(
    languages,
    async (language) => (await query(CHARACTER_WIKI, { ...variables, language })).character,
  );
  const linesIn = ({ id }: StoryScene): Heard[] =>
    lines.flatMap(({ scene, subtitle }) => (scene.id === id ? [subtitle] : []));
  return {
    title: name,
    section: paths.characters,
    description: description ?? `${name} appears in ${count(scenes.length, 'cutscene')}.`,
    preview: (drawn) => drawn.portrait(character.models, collection.name),
    source: { document: CHARACTER_PAGE, variables },
    searchEntries: [
      { ...characterEntry(collection.name, name, description), alsoKnownAs: character.aliases.join(' ') },
    ],
    body: (
      <>
        <Slate
          kicker={<Kicker noun="Character" collection={collection} />}
          title={name}
          picture={<Portrait models={character.models} collection={collection.name} alt={name} />}
          facts={[
            ['Scenes', scenes.length],
            ['Lines', lines.length || null],
          ]}
        >
          {description && <p class="lead">{description}</p>}
          {character.models.length > 0 && (
            <p class="see-also muted">
              Played by{' '}
              {character.models.map((model, index) => [
                index > 0 && ', ',
                model.sceneCount > 0 ? <ModelLink name={model.name} /> : model.name,
              ])}{' '}
              {character.isModelLabelled && <ModelLabelled />}
            </p>
          )}
        </Slate>
        <Section
          title="Appearances"
          note={partialListNote(character.unknownCastCount) ?? 'In the order of the script'}
        >
          <ul class="appearances">
            {scenes.map((scene) => (
              <li>
                <div>
                  <SceneLink id={pageIdOf(scene)} name={scene.name} />
                  <SceneNotes scene={scene} />
                </div>
                <p>
                  {scene.mission && (
                    <b>
                      {scene.isInherited ? (
                        scene.mission
                      ) : (
                        <MissionLink collection={collection.name} name={scene.mission} />
                      )}
                    </b>
                  )}{' '}
                  <span class="muted">{scene.description}</span>
                </p>
              </li>
            ))}
          </ul>
        </Section>
        <StoryLines title="Lines" scenes={scenes.map((scene) => [scene, linesIn(scene)])} />
        <WikiText texts={wikiTexts} />
      </>
    ),
  };
}
