import type { VNode } from 'preact';
import { Field, numberIn } from '../ui/field.js';
import { useEditor } from '../workspace/editor.js';

const areaIn = (typed: string): number | null =>
  typed.trim() === '' ? null : numberIn(typed, { isWhole: true });

/** A `.cut` cannot hold it, so the mod does. */
export function AreaField(): VNode {
  const { session, stored } = useEditor();
  return (
    <fieldset class="stack group">
      <legend>To try it in the game</legend>
      <Field
        label="Area"
        value={('area' in stored ? stored.area : null) ?? ''}
        save={(typed, { name, was }) =>
          session.perform({ area: areaIn(typed), seen: String(areaIn(was) ?? '') }, name)
        }
      />
      <p class="muted">
        0 is outdoors, and each interior has a number. The mod’s own script plays the scene there.
      </p>
    </fieldset>
  );
}
