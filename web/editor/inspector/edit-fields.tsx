import type { ComponentChildren, VNode } from 'preact';
import type { Vec3 } from '../../../src/formats/records/fields.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { Field, numberIn, Subject } from '../ui/field.js';
import { useTask } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';

interface EditFieldProps<Value> {
  label: string;
  value: Value;
  /** The edits that give it the new value. */
  edits(value: Value): SceneEdit[];
}

export function TextEditField({
  edits,
  ...field
}: EditFieldProps<string> & { list?: string; onInput?(typed: string): void }): VNode {
  const { session, version: seen } = useEditor();
  return (
    <Field
      {...field}
      save={(typed, { name }) => session.perform({ edits: edits(typed.trim()), seen }, name)}
    />
  );
}

export function NumberField({
  label,
  value,
  edits,
  isWhole,
}: EditFieldProps<number> & { isWhole?: boolean }): VNode {
  return (
    <TextEditField
      label={label}
      value={String(Number(value.toFixed(isWhole ? 0 : 3)))}
      edits={(typed) => edits(numberIn(typed, { isWhole }))}
    />
  );
}

export function PointField({ label, value, edits }: EditFieldProps<Vec3>): VNode {
  return (
    <fieldset class="columns">
      <legend>{label}</legend>
      <Subject name={label}>
        {(['x', 'y', 'z'] as const).map((axis) => (
          <NumberField
            label={axis.toUpperCase()}
            value={value[axis]}
            edits={(number) => edits({ ...value, [axis]: number })}
          />
        ))}
      </Subject>
    </fieldset>
  );
}

/** A button that stores edits, with any refusal beside it. */
export function EditButton({
  edits,
  area,
  label,
  children,
}: {
  edits(): SceneEdit[];
  /** In which the scene then plays. */
  area?: number;
  label?: string;
  children: ComponentChildren;
}): VNode {
  const [{ session }, task] = [useEditor(), useTask()];
  return (
    <>
      <button
        type="button"
        aria-label={label}
        onClick={() => task.run(async () => session.perform({ edits: edits(), area }))}
      >
        {children}
      </button>
      <Problem text={task.error} />
    </>
  );
}
