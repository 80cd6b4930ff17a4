import type { VNode } from 'preact';
import { groupBy } from '../../../src/core/group-by.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { inSpokenOrder } from '../../../src/render/spoken-line.js';
import { type Document, mutate, type UserError } from '../api.js';
import { Field } from '../ui/field.js';
import { useQuery } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';

const NOTES = graphql(`
  query Notes($id: ID!) {
    scene(id: $id, inherited: true) {
      name
      description
      mission
      ownMission
      collection {
        name
      }
      cast {
        model {
          name
        }
        character
        description
        isModelLabelled
      }
      subtitles {
        key
        sceneTimeMs
        durationMs
        text
        speaker
      }
    }
  }
`);
const NOTE_HISTORY = graphql(`
  query NoteHistory($collection: String!, $scene: [String!]!, $models: [String!]!, $keys: [String!]!) {
    scene: noteHistory(
      collection: $collection
      fields: [SCENE_DESCRIPTION, SCENE_MISSION]
      subjects: $scene
    ) {
      ...PastNote
    }
    models: noteHistory(
      collection: $collection
      fields: [MODEL_CHARACTER, MODEL_DESCRIPTION]
      subjects: $models
    ) {
      ...PastNote
    }
    keys: noteHistory(collection: $collection, fields: [LINE_SPEAKER], subjects: $keys) {
      ...PastNote
    }
  }

  fragment PastNote on NoteChange {
    field
    subject
    before
    after
    createdAt
  }
`);
const DESCRIBE_SCENE = graphql(`
  mutation DescribeScene($id: ID!, $description: String, $mission: String) {
    result: sceneDescribe(id: $id, description: $description, mission: $mission) {
      userErrors {
        code
        message
      }
    }
  }
`);
const DESCRIBE_MODEL = graphql(`
  mutation DescribeModel($collection: String!, $model: String!, $character: String, $description: String) {
    result: modelDescribe(
      collection: $collection
      model: $model
      character: $character
      description: $description
    ) {
      userErrors {
        code
        message
      }
    }
  }
`);
const SET_SPEAKER = graphql(`
  mutation SetSpeaker($collection: String!, $key: String!, $speaker: String) {
    result: speakerSet(collection: $collection, key: $key, speaker: $speaker) {
      userErrors {
        code
        message
      }
    }
  }
`);

/** What a wiki says of a scene. It belongs to the game and all its mods, and is no part of any file. */
export function Notes({ id }: { id: string }): VNode {
  const { data, error, reload } = useQuery(NOTES, { id });
  const scene = data?.scene;
  const collection = scene?.collection.name ?? '';
  const cast = groupBy(scene?.cast ?? [], ({ model }) => model.name).flatMap(([, [first]]) => first ?? []);
  const lines = inSpokenOrder(scene?.subtitles ?? []);
  const history = useQuery(
    NOTE_HISTORY,
    scene
      ? {
          collection,
          scene: [scene.name],
          models: cast.map(({ model }) => model.name),
          keys: lines.map(({ key }) => key),
        }
      : null,
  );
  if (!scene) return <Problem text={error} />;

  function note<Variables>(
    label: string,
    value: string | null,
    document: Document<{ result: { userErrors: UserError[] } }, Variables>,
    variablesOf: (value: string | null) => NoInfer<Variables>,
    list?: string,
  ): VNode {
    const save = (typed: string): Promise<void> =>
      mutate(document, variablesOf(typed.trim() || null))
        .then(reload)
        .then(history.reload);
    return (
      <Field
        label={label}
        value={value ?? ''}
        list={list}
        isMultiline={label === 'Description'}
        save={save}
      />
    );
  }
  const names = new Set([...cast.map(({ character }) => character), ...lines.map(({ speaker }) => speaker)]);
  const changes = [history.data?.scene, history.data?.models, history.data?.keys]
    .flatMap((list) => list ?? [])
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  return (
    <>
      <p class="muted">
        For the site and the wiki. These are shared by the game and all its mods, and change no file.
      </p>
      {note('Description', scene.description, DESCRIBE_SCENE, (description) => ({ id, description }))}
      {note(
        scene.mission && !scene.ownMission ? `Mission, if not “${scene.mission}”` : 'Mission',
        scene.ownMission,
        DESCRIBE_SCENE,
        (mission) => ({ id, mission }),
      )}
      <datalist id="characters">{[...names].map((name) => name && <option value={name} />)}</datalist>
      {cast.map(({ model: { name: model }, ...member }) => (
        <fieldset class="columns" key={model}>
          <legend>{model}</legend>
          {note(
            member.isModelLabelled ? 'Character (model-labelled)' : 'Character',
            member.character,
            DESCRIBE_MODEL,
            (character) => ({ collection, model, character }),
            'characters',
          )}
          {note('About them', member.description, DESCRIBE_MODEL, (description) => ({
            collection,
            model,
            description,
          }))}
        </fieldset>
      ))}
      {lines.length > 0 && (
        <fieldset class="stack group">
          <legend>Who says it</legend>
          {lines.map(({ key, text, speaker: said }) =>
            note(text ?? key, said, SET_SPEAKER, (speaker) => ({ collection, key, speaker }), 'characters'),
          )}
        </fieldset>
      )}
      {changes.length > 0 && (
        <details>
          <summary>Earlier values</summary>
          <ul>
            {changes.map(({ field, subject, before, after, createdAt }) => (
              <li>
                <small>{new Date(createdAt).toLocaleString()}</small> {subject},{' '}
                {field.replace(/^[A-Z]+_/, '').toLowerCase()}: {after === null ? 'cleared' : `“${after}”`}
                {before !== null && `, was “${before}”`}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
