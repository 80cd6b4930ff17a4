import type { VNode } from 'preact';
import type { Values } from '../../../src/formats/records/record-kind.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { Refusal } from '../api.js';
import { useForm } from '../ui/form.js';
import { Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import { Control } from './control.js';
import { EDIT_LIST, type EditName, type Place } from './edit-list.js';
import { fittedShape } from './fit-shape.js';
import { inputOf, type Shape, type Typed, typedOf } from './shapes.js';

/** The longest start of `path` that leads to a control. */
function controlPath(typed: Typed, [next, ...rest]: string[]): string {
  const inner =
    typeof typed === 'object' && next !== undefined ? (typed as Record<string, Typed>)[next] : undefined;
  return inner === undefined ? '' : `.${next}${controlPath(inner, rest)}`;
}

function isComplete(shape: Shape, typed: Typed): boolean {
  try {
    return (inputOf(shape, typed), true);
  } catch (error) {
    return !(error instanceof Refusal && error.code === 'VALUE_MISSING');
  }
}

/** A form that shows what the scene has is saved as its fields are left. One that gives an order waits for Apply. */
export function EditForm({ name, shape, place }: { name: EditName; shape: Shape; place: Place }): VNode {
  const editor = useEditor();
  const { session, scene, version } = editor;
  const { level, current, defaults, label } = EDIT_LIST[name];
  const shown = fittedShape(shape, editor, place.part);
  const start = current?.(scene, place) ?? defaults ?? {};

  const inputFrom = (typed: Typed): unknown => {
    if (!shown.fields) return true;
    // A value that was there and has been emptied is cleared.
    const values = Object.entries(inputOf(shown, typed) as Values).map(
      ([field, value]) => [field, value ?? (start[field] == null ? undefined : null)] as const,
    );
    const takes = (field: string): boolean =>
      scene.format === 'gta4' &&
      level !== undefined &&
      Boolean(shape.fields?.some((own) => own.name === field));
    const edit = Object.fromEntries(values);
    // A time on the scene's clock, or a key, finds its own part.
    const needsPart = takes('part') && edit.sceneTimeMs === undefined && edit.ofKey === undefined;
    return {
      ...edit,
      ...(needsPart && { part: place.part }),
      ...(takes('section') && level !== 'part' && { section: place.section }),
    };
  };
  const isPlaced = scene.format === 'gta4' && level !== undefined;
  const hasSection = isPlaced && level !== 'part' && place.section !== null;
  const where = `${isPlaced ? `, part ${place.part + 1}` : ''}${hasSection ? `, section ${Number(place.section) + 1}` : ''}`;
  const field = useForm(
    { label: label + where, start: typedOf(shown, start), seen: version, isOrder: !current },
    async ({ name: own, value, was }) =>
      session.perform({ edits: [{ [name]: inputFrom(value) } as unknown as SceneEdit], seen: was }, own),
  );
  const { entry, value: typed, set, leave } = field;
  // A row that is still being filled in is not refused yet.
  const leaveIfComplete = (): void => {
    const now = session.unsaved.get(field.name);
    if (current && now && isComplete(shown, now.value as Typed)) leave();
  };
  const path = entry?.path?.slice(entry.path[0] === 'edits' ? 3 : 0) ?? [];
  const fault = entry?.problem ? { path: controlPath(typed, path), message: entry.problem } : undefined;
  return (
    <form
      class="stack"
      aria-label={label}
      {...field.attributes}
      onChange={leaveIfComplete}
      onClick={({ target }) => (target as Element).matches('button[type=button]') && leaveIfComplete()}
    >
      <p class="muted">{shown.description}</p>
      {shown.fields ? (
        <Control shape={shown} label="" value={typed} set={set} path="" fault={fault} />
      ) : (
        <Problem text={fault?.message} />
      )}
      <div class="row">
        <button class="primary">Apply</button>
        {entry && entry.state !== 'sending' && (
          <button type="button" onClick={field.discard}>
            Start again
          </button>
        )}
      </div>
    </form>
  );
}
