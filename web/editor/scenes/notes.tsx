import type { VNode } from 'preact';
import { groupBy } from '../../../src/core/group-by.js';
import { UNCHECKED_NAME } from '../../../src/render/cast-roles.js';
import { inSpokenOrder } from '../../../src/render/spoken-line.js';
import { Field } from '../ui/field.js';
import type { Editor } from '../workspace/editor.js';
import type { Note } from '../workspace/gestures.js';

/** What a wiki says of a scene. It is no part of any file. */
export function Notes({ session, stored }: Pick<Editor, 'session' | 'stored'>): VNode {
  const { collection, description, mission, ownMission } = stored;
  const cast = groupBy(stored.cast, ({ model }) => model.name).flatMap(([, [first]]) => first ?? []);
  const lines = inSpokenOrder(stored.subtitles);
  const field = (label: string, value: string | null, note: Note): VNode => (
    <Field
      label={label}
      name={`Note on ${'key' in note ? note.key : 'model' in note ? note.model : 'the scene'}, ${note.field}`}
      value={value ?? ''}
      list={note.field === 'character' || note.field === 'speaker' ? 'characters' : undefined}
      isMultiline={label === 'Description'}
      save={(typed, { name, was }) => session.perform({ note, text: typed.trim(), seen: was.trim() }, name)}
    />
  );
  const names = new Set([...cast.map(({ character }) => character), ...lines.map(({ speaker }) => speaker)]);
  return (
    <>
      <p class="muted">
        For the site and the wiki. They change no file, and{' '}
        {collection.base ? `belong to the mod “${collection.name}”.` : 'show in the game and all its mods.'}
      </p>
      {field('Description', description, { field: 'description' })}
      {field(mission && !ownMission ? `Mission, if not “${mission}”` : 'Mission', ownMission, {
        field: 'mission',
      })}
      <datalist id="characters">{[...names].map((name) => name && <option value={name} />)}</datalist>
      {cast.map(({ model: { name: model }, ...member }) => (
        <fieldset class="columns" key={model}>
          <legend>
            {model} {member.isModelLabelled && <small>({UNCHECKED_NAME})</small>}
          </legend>
          {field('Character', member.character, {
            field: 'character',
            model,
          })}
          {field('About them', member.description, { field: 'description', model })}
        </fieldset>
      ))}
      {lines.length > 0 && (
        <fieldset class="stack group">
          <legend>Who says it</legend>
          {lines.some(({ speakerGuess }) => speakerGuess) && (
            <p class="muted">
              The guesses come from whose jaw moves.{' '}
              <button onClick={() => session.attempt({ accept: 'speakers' })}>Accept all guesses</button>
            </p>
          )}
          {lines.map(({ key, text, speaker, speakerGuess: guess }) => (
            <div key={key}>
              {field(text ?? key, speaker, { field: 'speaker', key })}
              {guess && (
                <button
                  onClick={() =>
                    session.attempt({ note: { field: 'speaker', key }, text: guess.speaker, seen: '' })
                  }
                >
                  Accept {guess.speaker} ({Math.round(100 * guess.confidence)}%)
                </button>
              )}
            </div>
          ))}
        </fieldset>
      )}
    </>
  );
}
