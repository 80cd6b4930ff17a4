import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { castOf, type CastMember } from '../../../src/scenes/cast.js';
import { clipStemOf } from '../../../src/scenes/clip-names.js';
import { sameName } from '../../../src/scenes/records.js';
import { partSpans } from '../../../src/scenes/timeline.js';
import { request } from '../api.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { Field, Subject } from '../ui/field.js';
import { useQuery } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { useForm } from '../ui/form.js';
import { useEditor } from '../workspace/editor.js';
import { TextEditField, EditButton } from './edit-fields.js';

const CHOICES = graphql(`
  query CastChoices($typed: String!, $collection: String!, $game: String!) {
    models(nameContains: $typed, collection: $collection, includeUnused: true, first: 60) {
      nodes {
        name
      }
    }
    animationSets(filter: { collection: $game, nameContains: $typed }, first: 60) {
      nodes {
        name
        file {
          scene {
            id
          }
        }
      }
    }
  }
`);

/** "csplay from sa/intro1a" */
const BORROWED = /^(\S+) from (\S+)$/;

const NOBODY = { model: '', animation: '', part: '0' };
type Newcomer = typeof NOBODY;

/** Part of a known name is a search that was not finished. Any other name may be a model that the mod will bring. */
async function wholeName(typed: string, within: { collection: string; game: string }): Promise<string> {
  const names = (await request(CHOICES, { ...within, typed })).models.nodes.map(({ name }) => name);
  if (typed === '' || names.length === 0 || names.some((name) => sameName(name, typed))) return typed;
  const chosen = await ask({
    title: `No model is called “${typed}”`,
    action: 'Use this model',
    body: (
      <label>
        The model that you mean
        <select name="model">
          {names.map((name) => (
            <option>{name}</option>
          ))}
          <option value={typed}>{typed}, a new model of my own</option>
        </select>
      </label>
    ),
    answer: (form) => typedIn(form, 'model'),
  });
  if (chosen === undefined) throw new Error(`No model is called “${typed}”. Choose one from the list.`);
  return chosen;
}

export function CastPanel(): VNode {
  const { scene, stored, session, version: seen } = useEditor();
  const [search, setSearch] = useState('');
  const within = {
    collection: stored.collection.name,
    game: stored.collection.base ?? stored.collection.name,
  };
  const { data } = useQuery(CHOICES, { ...within, typed: search.split(' ')[0] ?? '' });
  const cast = scene.cut ? castOf(scene) : [];
  const parts = partSpans(scene).length;
  const own = 'animationSets' in stored ? stored.animationSets.flatMap(({ name }) => name ?? []) : [];
  const others =
    data?.animationSets.nodes.flatMap(({ name, file }) =>
      name && file.scene && file.scene.id.split('/')[1] !== stored.name
        ? [`${name} from ${file.scene.id}`]
        : [],
    ) ?? [];

  /** An animation of another scene is copied in first, under a name that is free. */
  const playing = (typed: string): { animation: string; copy: SceneEdit[] } => {
    const [, animation, from] = BORROWED.exec(typed) ?? [];
    if (!animation || !from) return { animation: typed, copy: [] };
    let as = animation;
    for (let number = 2; own.some((name) => sameName(name, as)); number++)
      as = `${animation.slice(0, 20)}${number}`;
    return { animation: as, copy: [{ animationCopy: { from, animation, as } }] };
  };
  const recast = ({ part, index }: CastMember, typed: string): SceneEdit[] => {
    const { animation, copy } = playing(typed);
    return [...copy, { castUpdate: { part, index, animations: animation.split(/[\s,]+/) } }];
  };
  const newcomer = useForm(
    { label: 'New cast member', start: NOBODY, seen, isOrder: true },
    async ({ name, value }) => {
      const model = await wholeName(value.model.trim(), within);
      const { animation, copy } = playing(value.animation.trim() || model);
      const castAdd = { part: Number(value.part), model, animation };
      await session.perform({ edits: [...copy, { castAdd }], seen }, name);
    },
  );
  const bound = (field: keyof Newcomer): { value: string; onInput: (event: Event) => void } => ({
    value: newcomer.value[field],
    onInput({ currentTarget }) {
      const { value } = currentTarget as HTMLInputElement;
      newcomer.set({ ...newcomer.value, [field]: value });
      if (field !== 'part') setSearch(value);
    },
  });

  if (!scene.cut)
    return (
      <p>
        This scene has no .cut. In III and Vice City the mission script sets the cast, and that cannot be
        changed here.
      </p>
    );
  return (
    <>
      <datalist id="models">
        {data?.models.nodes.map(({ name }) => (
          <option value={name} />
        ))}
      </datalist>
      <datalist id="animations">
        {[...own, ...others].map((name) => (
          <option value={name} />
        ))}
      </datalist>
      <p class="muted">Type part of a name to search.</p>
      {cast.map((member) => {
        const { part, index, model, animations } = member;
        const where = parts > 1 ? `Part ${part + 1}: ` : '';
        const twins = cast.filter((other) => other.part === part && other.model === model).indexOf(member);
        const clips =
          scene.format === 'gta4'
            ? clipStemOf(animations[0]?.name ?? '')
            : animations.map(({ name }) => name).join(', ');
        return (
          <div class="member" role="group" aria-label={where + model} key={`${part} ${index}`}>
            <Subject name={`${where}${model}${twins > 0 ? ` (${twins + 1})` : ''}`}>
              <Field
                label={parts > 1 ? `Model (part ${part + 1})` : 'Model'}
                list="models"
                value={model}
                onInput={setSearch}
                save={async (typed, { name }) => {
                  const castUpdate = { part, index, model: await wholeName(typed.trim(), within) };
                  await session.perform({ edits: [{ castUpdate }], seen }, name);
                }}
              />
              <TextEditField
                label="Animation"
                list="animations"
                value={clips}
                onInput={setSearch}
                edits={(typed) => recast(member, typed)}
              />
            </Subject>
            <EditButton label={`Remove ${model}`} edits={() => [{ castRemove: { part, index } }]}>
              ✕
            </EditButton>
          </div>
        );
      })}
      <form class="stack group" aria-label="Add to the cast" {...newcomer.attributes}>
        <div class="columns">
          <label>
            New model
            <input list="models" required autocomplete="off" {...bound('model')} />
          </label>
          <label>
            Its animation
            <input list="animations" autocomplete="off" {...bound('animation')} />
          </label>
          {parts > 1 && (
            <label>
              Part
              <select {...bound('part')}>
                {Array.from({ length: parts }, (_, part) => (
                  <option value={part}>{part + 1}</option>
                ))}
              </select>
            </label>
          )}
        </div>
        <button>Add to the cast</button>
        <Problem text={newcomer.entry?.problem} />
      </form>
    </>
  );
}
