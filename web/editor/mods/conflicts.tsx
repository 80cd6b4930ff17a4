import type { VNode } from 'preact';
import { groupBy } from '../../../src/core/group-by.js';
import type { ConflictFragment, MergeChoiceInput, MergeSide } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { sameName } from '../../../src/scenes/records.js';
import { typedIn } from '../ui/dialogs.js';
import { useQuery } from '../ui/hooks.js';

export const CONFLICT = graphql(`
  fragment Conflict on MergeConflict {
    id
    within
    subject
    base
    a
    b
    inWords {
      subtitleKey
      base
      a
      b
    }
  }
`);
const WORDS = graphql(`
  query ConflictWords($id: ID!) {
    scene(id: $id, inherited: true) {
      subtitles {
        key
        text
      }
    }
  }
`);

interface ConflictsProps {
  conflicts: readonly ConflictFragment[];
  /** The game or mod whose words name the lines. */
  collection: string;
  /** What each side is called. */
  names: Record<MergeSide, string>;
  /** A sheet does not hold what a cell was before. */
  isBaseUnknown?: boolean;
}

/** Those of one scene or file. */
function Within({
  within,
  conflicts,
  collection,
  names,
  isBaseUnknown,
}: ConflictsProps & { within: string }): VNode {
  const hasSubtitles = conflicts.some(({ inWords }) => inWords?.subtitleKey);
  const { data } = useQuery(WORDS, hasSubtitles ? { id: `${collection}/${within}` } : null);
  const titleOf = ({ subject, inWords }: ConflictFragment): string => {
    if (!inWords) return `${within}: ${subject}`;
    const { subtitleKey } = inWords;
    if (!subtitleKey) return `A line’s words (${within.replace(/\.gxt$/, '')})`;
    const words = data?.scene?.subtitles.find(({ key }) => sameName(key, subtitleKey))?.text;
    return `${within}: when ${words ? `“${words}”` : `the line ${subtitleKey}`} shows`;
  };
  return (
    <>
      {conflicts.map((conflict) => {
        const { base, a, b } = conflict.inWords ?? conflict;
        const side = (value: MergeSide, text: string | null): VNode => (
          <label class="check">
            <input type="radio" name={conflict.id} value={value} required />
            <span>
              <b>{names[value]}</b>: {text ?? 'not there'}
            </span>
          </label>
        );
        return (
          <fieldset class="stack group" key={conflict.id}>
            <legend>{titleOf(conflict)}</legend>
            {!isBaseUnknown && <p class="muted">Before: {base ?? 'not there'}</p>}
            {side('A', a)}
            {side('B', b)}
          </fieldset>
        );
      })}
    </>
  );
}

/** For a form: a choice of side for each conflict. `choicesIn` reads them. */
export function Conflicts(props: ConflictsProps): VNode {
  const { conflicts, names } = props;
  const all = (side: MergeSide): VNode => (
    <button
      type="button"
      onClick={({ currentTarget }) =>
        currentTarget.form
          ?.querySelectorAll<HTMLInputElement>(`[type=radio][value=${side}]`)
          .forEach((input) => (input.checked = true))
      }
    >
      All from {names[side]}
    </button>
  );
  return (
    <>
      {conflicts.length > 1 && (
        <p class="row">
          {all('A')}
          {all('B')}
        </p>
      )}
      {groupBy(conflicts, ({ within }) => within).map(([within, own]) => (
        <Within {...props} key={within} within={within} conflicts={own} />
      ))}
    </>
  );
}

export const choicesIn = (form: FormData, conflicts: readonly { id: string }[]): MergeChoiceInput[] =>
  conflicts.map(({ id }) => ({ id, side: typedIn(form, id) as MergeSide }));
