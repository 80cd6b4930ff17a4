import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { requireCollectionName } from '../../../src/core/collection-names.js';
import { count } from '../../../src/core/wording.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { editorAddress } from '../addresses.js';
import { request, Refusal, mutate } from '../api.js';
import { keepNewChange } from '../own-changes.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { useTask } from '../ui/hooks.js';
import { Remarks, Card, Problem } from '../ui/parts.js';
import { collectionNameOf } from './choose-mod.js';
import { choicesIn, Conflicts } from './conflicts.js';
import type { Target } from './upload-preview.js';
import { DropZone } from './upload.js';

const MERGE = graphql(`
  mutation MergeMods($a: String!, $b: String!, $into: String!, $choices: [MergeChoiceInput!]) {
    result: collectionMerge(a: $a, b: $b, into: $into, choices: $choices) {
      conflicts {
        ...Conflict
      }
      change {
        ...OwnChange
      }
      warnings {
        code
        severity
        message
        file
      }
      userErrors {
        code
        message
      }
    }
  }
`);

/** Tells whether it was stored. */
async function merge(a: string, b: string, into: string): Promise<boolean> {
  const { result } = await request(MERGE, { a, b, into });
  const { conflicts, userErrors } = result;
  if (conflicts.length === 0 && userErrors.length > 0) throw new Refusal(userErrors);
  if (result.change) keepNewChange(result.change);
  const done =
    conflicts.length === 0
      ? result
      : await ask({
          title: `${count(conflicts.length, 'conflict')}: choose a side`,
          action: 'Merge',
          body: <Conflicts conflicts={conflicts} collection={a} names={{ A: a, B: b }} />,
          answer: (form) => mutate(MERGE, { a, b, into, choices: choicesIn(form, conflicts) }),
        });
  if (done?.warnings.length)
    await ask({
      title: 'Merged, with warnings',
      action: 'Go on',
      body: <Remarks remarks={done.warnings} />,
      answer: () => true,
    });
  return done !== undefined;
}

interface MergeProps {
  mod: string;
  game: string;
  /** The game's other mods. */
  others: string[];
  /** The names of all games and mods. */
  taken: string[];
  onChange(): void;
}

export function MergeCard({ mod, game, others, taken, onChange }: MergeProps): VNode {
  const task = useTask();
  const [chosen, choose] = useState('');
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const into = collectionNameOf(typedIn(form, 'into'));
    task.run(
      async () =>
        (await merge(mod, typedIn(form, 'other'), into)) && location.assign(editorAddress('mod', into)),
    );
  };
  const newMod = async (path: string): Promise<Target | null> =>
    (await ask({
      title: 'A name for their mod',
      action: 'Go on',
      body: (
        <label>
          Name
          <input
            name="name"
            defaultValue={/[\w-]+/.exec(collectionNameOf(path))?.[0]}
            required
            autocomplete="off"
          />
        </label>
      ),
      answer(form) {
        const into = collectionNameOf(typedIn(form, 'name'));
        if (taken.includes(into)) throw new Error(`There is a “${into}” already. Choose another name.`);
        return { into: requireCollectionName(into), game };
      },
    })) ?? null;
  return (
    <Card title="Merge">
      <DropZone
        hint="The game loads one cutscene mod at a time. Drop someone else’s here, as a ZIP or a folder, to merge it with yours."
        target={newMod}
        onDone={({ into = '' }) => {
          choose(into);
          onChange();
        }}
      />
      {others.length > 0 && (
        <form class="row" onSubmit={submit}>
          <label>
            With
            <select
              name="other"
              required
              value={others.length === 1 ? others[0] : chosen}
              onChange={({ currentTarget }) => choose(currentTarget.value)}
            >
              <option value="">Choose a mod</option>
              {others.map((name) => (
                <option>{name}</option>
              ))}
            </select>
          </label>
          <label>
            Into
            <input name="into" defaultValue={`${mod}-merged`} required autocomplete="off" />
          </label>
          <button>Merge…</button>
        </form>
      )}
      <Problem text={task.error} />
    </Card>
  );
}
