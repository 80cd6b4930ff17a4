import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ClipChoice } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { sameName } from '../../../src/scenes/records.js';
import { request } from '../api.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { numberIn } from '../ui/field.js';
import { useQuery } from '../ui/hooks.js';
import type { Editor } from '../workspace/editor.js';
import type { ActorIdentity } from './documents.js';

const CLIPS = graphql(`
  query Clips($typed: String!, $collection: String!) {
    animationSets(filter: { collection: $collection, nameContains: $typed }, first: 100) {
      nodes {
        name
        durationMs
        file {
          id
        }
      }
    }
  }
`);
const MODELS = graphql(`
  query ActorModels($typed: String!, $collection: String!) {
    models(nameContains: $typed, collection: $collection, includeUnused: true, first: 60) {
      nodes {
        name
      }
    }
  }
`);

type Collection = Editor['stored']['collection'];

/** "walk_civi from sa/ped.ifp" */
const FROM = /^(.+) from (\S+)$/;

const valueOf = ({ currentTarget }: Event): string => (currentTarget as HTMLInputElement).value;

function ModelField({ collection }: { collection: Collection }): VNode {
  const [typed, setTyped] = useState('');
  const { data } = useQuery(MODELS, { typed, collection: collection.name });
  return (
    <>
      <label>
        Model
        <input
          name="model"
          list="actor-models"
          required
          autocomplete="off"
          onInput={(event) => setTyped(valueOf(event))}
        />
      </label>
      <datalist id="actor-models">
        {data?.models.nodes.map(({ name }) => (
          <option value={name} />
        ))}
      </datalist>
    </>
  );
}

function ClipFields({
  collection: { name, base },
  isRequired,
}: {
  collection: Collection;
  isRequired?: boolean;
}): VNode {
  const [search, setSearch] = useState('');
  const typed = FROM.exec(search)?.[1] ?? search;
  const found = [
    useQuery(CLIPS, { typed, collection: name }),
    useQuery(CLIPS, base ? { typed, collection: base } : null),
  ];
  return (
    <>
      <label>
        Clip
        <input
          name="clip"
          list="actor-clips"
          required={isRequired}
          autocomplete="off"
          onInput={(event) => setSearch(valueOf(event))}
        />
      </label>
      <datalist id="actor-clips">
        {found
          .flatMap(({ data }) => data?.animationSets.nodes ?? [])
          .map((set) => (
            <option value={`${set.name} from ${set.file.id}`}>
              {((set.durationMs ?? 0) / 1000).toFixed(1)} s
            </option>
          ))}
      </datalist>
      <p class="muted">
        Type part of a name to search every imported IFP. For walks and gestures, import the game’s{' '}
        <code>anim\ped.ifp</code>.
      </p>
      <label>
        Starts at, in seconds
        <input name="start" defaultValue="0" autocomplete="off" />
      </label>
      <label class="check">
        <input type="checkbox" name="loops" /> Loop it to the end of the scene
      </label>
    </>
  );
}

/** A bare name will do where only one IFP has it. */
async function sourceOf(
  typed: string,
  { name, base }: Collection,
): Promise<Pick<ClipChoice, 'animation' | 'from'>> {
  const [, animation, from] = FROM.exec(typed) ?? [];
  if (animation && from) return { animation, from };
  const answers = await Promise.all(
    (base ? [name, base] : [name]).map((collection) => request(CLIPS, { typed, collection })),
  );
  const [only, ...others] = answers
    .flatMap(({ animationSets }) => animationSets.nodes)
    .filter((set) => sameName(set.name ?? '', typed));
  if (only && others.length === 0) return { animation: typed, from: only.file.id };
  throw new Error(
    `${only ? 'Several IFPs have a' : 'No imported IFP has a'} clip “${typed}”. Choose one from the list.`,
  );
}

async function clipIn(form: FormData, collection: Collection): Promise<ClipChoice | undefined> {
  const typed = typedIn(form, 'clip');
  if (typed === '') return undefined;
  const startMs = Math.round(1000 * numberIn(typedIn(form, 'start') || '0'));
  return { ...(await sourceOf(typed, collection)), startMs, loops: typedIn(form, 'loops') !== '' };
}

export async function askForActor({ session }: Editor): Promise<void> {
  await session.moveIntoMod();
  const collection = session.stored?.collection;
  if (!collection) return;
  await ask({
    title: 'Add an actor',
    action: 'Add',
    body: (
      <>
        <ModelField collection={collection} />
        <ClipFields collection={collection} />
      </>
    ),
    answer: async (form) =>
      session.perform({ actor: { model: typedIn(form, 'model'), clip: await clipIn(form, collection) } }),
  });
}

export async function askForClip(
  { session, stored: { collection } }: Editor,
  identity: ActorIdentity,
): Promise<void> {
  await ask({
    title: `A clip for ${identity.model}`,
    action: 'Replace its motion',
    body: <ClipFields collection={collection} isRequired />,
    answer: async (form) => session.perform({ actor: { ...identity, clip: await clipIn(form, collection) } }),
  });
}
