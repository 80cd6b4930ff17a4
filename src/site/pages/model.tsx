import type { VNode } from 'preact';
import { GAMES } from '../../core/game.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import type { ModelScenesQuery } from '../../generated/site/graphql.js';
import { clock } from '../../render/clock.js';
import { allNodes } from '../all-nodes.js';
import { AnimationNames } from '../components/animation-names.js';
import { ModelRanking } from '../components/bar.js';
import { CharacterLink, ModelLabelled, SceneLink } from '../components/links.js';
import { ModelFile, stageOfModelFile } from '../components/model-file.js';
import { Portrait } from '../components/portrait.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import { TryModel } from '../components/try-model.js';
import { WikiText } from '../components/wiki-text.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';
import { modelEntry } from '../search/entry.js';
import { gameTitle, totalLength } from '../words.js';

const MODEL_PAGE = graphql(`
  query ModelPage($name: String!) {
    model(name: $name, includeUnused: true) {
      name
      files {
        ...ModelFileFacts
      }
      sceneCount
      setScenes {
        id
        name
        mission
        collection {
          name
        }
      }
      roles {
        collection
        character
        description
        isModelLabelled
        vehicle {
          name
          isModelLabelled
        }
      }
      coStars(first: 12) {
        model {
          name
        }
        sceneCount
      }
      mediaWiki: wikiText(format: MEDIAWIKI)
      markdown: wikiText(format: MARKDOWN)
    }
  }
`);

const MODEL_SCENES = graphql(`
  query ModelScenes($name: String!, $after: String) {
    list: scenes(filter: { model: $name }, first: 50, after: $after) {
      nodes {
        id
        name
        game
        mission
        description
        durationMs
        collection {
          name
          base
        }
        cast(model: $name) {
          inferred
          ...Role
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const MODEL_NAMES = graphql(`
  query ModelNames($after: String) {
    list: models(first: 500, after: $after, includeUnused: true) {
      nodes {
        name
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export const modelPages: PageKind = {
  pathOf: paths.model,
  subjects: async ({ query }) => (await allNodes(query, MODEL_NAMES, {})).map(({ name }) => name),
  load,
};

async function load({ query }: Visit, name: string): Promise<Page | null> {
  const { model } = await query(MODEL_PAGE, { name });
  if (!model) return null;
  const scenes = await allNodes(query, MODEL_SCENES, { name });
  const distinct = new Map(
    scenes.map((scene) => [`${scene.collection.base ?? scene.collection.name}/${scene.name}`, scene]),
  );
  const coStars = model.coStars.map((coStar) => ({ name: coStar.model.name, sceneCount: coStar.sceneCount }));
  const games = [...new Set(scenes.map(({ game }) => gameTitle(game)))].join(', ');
  return {
    title: model.name,
    section: paths.models,
    description: `The model ${model.name} appears in ${count(model.sceneCount, 'cutscene')}.`,
    preview: (drawn) => drawn.portrait([model]),
    source: { document: MODEL_SCENES, variables: { name } },
    stages: model.files.map((file) => stageOfModelFile(model.name, file)),
    searchEntries: [
      { ...modelEntry(model.name), alsoKnownAs: model.roles.map(({ vehicle }) => vehicle?.name).join(' ') },
    ],
    body: (
      <>
        <Slate
          kicker={games ? `Model / ${games}` : 'Model'}
          title={model.name}
          picture={<Portrait models={[model]} alt={model.name} />}
          facts={[
            ['Scenes', model.sceneCount],
            model.setScenes.length > 0
              ? ['Sets', model.setScenes.length]
              : ['Their length', totalLength([...distinct.values()])],
          ]}
        >
          {model.roles.map(
            ({ collection, character, description, isModelLabelled, vehicle }) =>
              (character ?? vehicle ?? description) && (
                <p class="lead">
                  {character && [
                    'Plays ',
                    <CharacterLink collection={collection} name={character} />,
                    ` in ${collection}. `,
                  ]}
                  {vehicle && `The vehicle ${vehicle.name} in ${collection}. `}
                  {description} {(isModelLabelled || vehicle?.isModelLabelled) && <ModelLabelled />}
                </p>
              ),
          )}
        </Slate>
        {model.files.map((file) => (
          <ModelFile name={model.name} file={file} />
        ))}
        {scenes.some(({ game }) => GAMES[game].ifpLoading === 'package') && <TryModel name={model.name} />}
        <div class="columns">
          <Section title="Appearances" note="With the animations that it plays">
            {scenes.length === 0 && (
              <p class="muted">No scene in the catalog {model.setScenes.length > 0 ? 'casts' : 'uses'} it.</p>
            )}
            <ul class="appearances">
              {scenes.map((scene) => (
                <Appearance scene={scene} />
              ))}
            </ul>
          </Section>
          {model.setScenes.length > 0 && (
            <Section title="In the set of" note="As an object of the map">
              <ul class="appearances">
                {model.setScenes.map(({ id, name, collection, mission }) => (
                  <li>
                    <div>
                      <SceneLink id={id} name={name} />
                      <small>{collection.name}</small>
                    </div>
                    <b>{mission}</b>
                  </li>
                ))}
              </ul>
            </Section>
          )}
          {coStars.length > 0 && (
            <Section title="Often seen with" note="Scenes shared">
              <ModelRanking models={coStars} />
            </Section>
          )}
        </div>
        <WikiText texts={[model]} />
      </>
    ),
  };
}

function Appearance({ scene }: { scene: ModelScenesQuery['list']['nodes'][number] }): VNode {
  return (
    <li>
      <div>
        <SceneLink id={scene.id} name={scene.name} />
        <small>
          {scene.collection.name}
          {scene.durationMs !== null && ` · ${clock(scene.durationMs)}`}
          {scene.cast.some(({ inferred }) => inferred) && ' · cast guessed'}
        </small>
      </div>
      <div>
        {(scene.mission ?? scene.description) && (
          <p>
            {scene.mission && <b>{scene.mission}</b>} <span class="muted">{scene.description}</span>
          </p>
        )}
        <AnimationNames roles={scene.cast} />
      </div>
    </li>
  );
}
