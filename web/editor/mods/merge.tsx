import type { VNode } from 'preact';
import { count } from '../../../src/core/wording.js';
import type { MergeSide } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { editorAddress } from '../addresses.js';
import { request, Refusal, mutate } from '../api.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { useTask } from '../ui/hooks.js';
import { Remarks, Card, Problem } from '../ui/parts.js';
import { collectionNameOf, CREATE_MOD } from './choose-mod.js';
import { DropZone } from './upload.js';

const MERGE = graphql(`
  mutation MergeMods($a: String!, $b: String!, $into: String!, $choices: [MergeChoiceInput!]) {
    result: collectionMerge(a: $a, b: $b, into: $into, choices: $choices) {
      conflicts {
        id
        within
        subject
        base
        a
        b
      }
      warnings {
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
  const side = (id: string, value: MergeSide, name: string, text: string | null): VNode => (
    <label class="check">
      <input type="radio" name={id} value={value} required />
      <span>
        <b>{name}</b>: {text ?? 'not there'}
      </span>
    </label>
  );
  const all =
    (value: MergeSide) =>
    ({ currentTarget }: Event) =>
      (currentTarget as HTMLButtonElement).form
        ?.querySelectorAll<HTMLInputElement>(`[value=${value}]`)
        .forEach((input) => (input.checked = true));
  const done =
    conflicts.length === 0
      ? result
      : await ask({
          title: `${count(conflicts.length, 'conflict')}: choose a side`,
          action: 'Merge',
          body: (
            <>
              <p class="row">
                <button type="button" onClick={all('A')}>
                  All from {a}
                </button>
                <button type="button" onClick={all('B')}>
                  All from {b}
                </button>
              </p>
              {conflicts.map((conflict) => (
                <fieldset class="stack group">
                  <legend>
                    {conflict.within}: {conflict.subject}
                  </legend>
                  <p class="muted">The game: {conflict.base ?? 'not there'}</p>
                  {side(conflict.id, 'A', a, conflict.a)}
                  {side(conflict.id, 'B', b, conflict.b)}
                </fieldset>
              ))}
            </>
          ),
          answer: (form) =>
            mutate(MERGE, {
              a,
              b,
              into,
              choices: conflicts.map(({ id }) => ({ id, side: typedIn(form, id) as MergeSide })),
            }),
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
  others: string[];
  onChange(): void;
}

export function MergeCard({ mod, game, others, onChange }: MergeProps): VNode {
  const task = useTask();
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const into = collectionNameOf(typedIn(form, 'into'));
    task.run(
      async () =>
        (await merge(mod, typedIn(form, 'other'), into)) && location.assign(editorAddress('mod', into)),
    );
  };
  const newMod = async (): Promise<string | null> =>
    (await ask({
      title: 'A name for their mod',
      action: 'Bring it in',
      body: (
        <label>
          Name
          <input name="name" required autocomplete="off" />
        </label>
      ),
      answer: async (form) =>
        (await mutate(CREATE_MOD, { name: collectionNameOf(typedIn(form, 'name')), game })).collection?.name,
    })) ?? null;
  return (
    <Card title="Merge">
      <DropZone
        hint="The game loads one cutscene mod at a time. Drop someone else’s here, as a ZIP or a folder, to merge it with yours."
        into={newMod}
        onDone={onChange}
      />
      {others.length > 0 && (
        <form class="row" onSubmit={submit}>
          <label>
            With
            <select name="other">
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
