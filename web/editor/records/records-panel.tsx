import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { groupBy } from '../../../src/core/group-by.js';
import { count } from '../../../src/core/wording.js';
import type { Values } from '../../../src/formats/records/record-kind.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { Refusal, messageOf } from '../api.js';
import { useTask, useQuery } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import { Control } from './control.js';
import { EDIT_LIST, filledPlaces, type EditEntry, type EditName, type Place } from './edit-list.js';
import { fittedShape } from './fit-shape.js';
import { editShapesOf, INPUT_TYPES, inputOf, type Typed, typedOf, type Shape } from './shapes.js';

function rowsNote(places: readonly { rows: number }[]): string {
  const rows = places.reduce((sum, place) => sum + place.rows, 0);
  return rows > 0 ? ` (${count(rows, 'row')})` : '';
}

/** The longest start of `path` that leads to a control. */
function controlPath(typed: Typed, [next, ...rest]: string[]): string {
  const inner =
    typeof typed === 'object' && next !== undefined ? (typed as Record<string, Typed>)[next] : undefined;
  return inner === undefined ? '' : `.${next}${controlPath(inner, rest)}`;
}

function EditForm({ name, shape, place }: { name: EditName; shape: Shape; place: Place }): VNode {
  const editor = useEditor();
  const { session, scene } = editor;
  const { level, current, label } = EDIT_LIST[name];
  const shown = fittedShape(shape, editor, place.part);
  const start = current?.(scene, place) ?? {};
  const [draft, setDraft] = useState<{ typed: Typed; since: number }>();
  const [fault, setFault] = useState<{ path: string; message: string }>();
  const task = useTask();
  const typed = draft?.typed ?? typedOf(shown, start);

  const input = (): unknown => {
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
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    task.run(async () => {
      try {
        await session.perform(
          { edits: [{ [name]: input() } as unknown as SceneEdit] },
          fault ? undefined : draft?.since,
        );
        setDraft(undefined);
        setFault(undefined);
      } catch (error) {
        const field = (error instanceof Refusal && error.errors[0]?.field) || [];
        setFault({
          path: controlPath(typed, field[0] === 'edits' ? field.slice(3) : field),
          message: messageOf(error),
        });
      }
    });
  };
  return (
    <form class="stack" aria-label={label} onSubmit={submit}>
      <p class="muted">{shown.description}</p>
      {shown.fields ? (
        <Control
          shape={shown}
          label=""
          value={typed}
          set={(next) => setDraft({ typed: next, since: draft?.since ?? session.stamp })}
          path=""
          fault={fault}
        />
      ) : (
        <Problem text={fault?.message} />
      )}
      <div class="row">
        <button class="primary">Apply</button>
        {draft && (
          <button type="button" onClick={() => (setDraft(undefined), setFault(undefined))}>
            Start again
          </button>
        )}
      </div>
    </form>
  );
}

interface PlaceChoiceProps {
  entry: EditEntry;
  place: Place;
  set(place: Place): void;
}

function PlaceChoice({ entry, place, set }: PlaceChoiceProps): VNode | null {
  const [{ scene }, { level }] = [useEditor(), entry];
  const filled = filledPlaces(entry, scene);
  const inSection = (section: number | null): string =>
    rowsNote(filled.filter((own) => own.part === place.part && own.section === section));
  if (scene.format !== 'gta4' || !level) return null;
  const parts = scene.cut?.parts ?? [];
  return (
    <div class="columns">
      <label>
        Part
        <select
          value={place.part}
          onChange={({ currentTarget }) => set({ part: Number(currentTarget.value), section: null })}
        >
          {parts.map((_, part) => (
            <option value={part}>
              {part + 1}
              {rowsNote(filled.filter((own) => own.part === part))}
            </option>
          ))}
        </select>
      </label>
      {level !== 'part' && (
        <label class="wide">
          Section
          <select
            value={place.section ?? ''}
            onChange={({ currentTarget: { value } }) =>
              set({ ...place, section: value === '' ? null : Number(value) })
            }
          >
            {level === 'either' && <option value="">The whole part{inSection(null)}</option>}
            {parts[place.part]?.sections.map((_, section) => (
              <option value={section}>
                {section + 1}
                {inSection(section)}
              </option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}

/** A form for every edit that the schema has. */
export function RecordsPanel(): VNode {
  const { scene } = useEditor();
  const { data, error } = useQuery(INPUT_TYPES, {});
  const shapes = useMemo(() => (data ? editShapesOf(data) : []), [data]);
  const [name, setName] = useState<EditName>('offsetSet');
  const [chosen, setPlace] = useState<Place>({ part: 0, section: null });
  const { level } = EDIT_LIST[name];
  const parts = scene.format === 'gta4' ? (scene.cut?.parts ?? []) : [];
  const part = Math.max(0, Math.min(chosen.part, parts.length - 1));
  const section =
    chosen.section !== null && parts[part]?.sections[chosen.section]
      ? chosen.section
      : level === 'section'
        ? 0
        : null;
  const entries = Object.entries(EDIT_LIST).filter(
    ([, { only }]) => !only || (only === 'gta4') === (scene.format === 'gta4'),
  );
  const shape = shapes.find((own) => own.name === name);
  const choose = (next: EditName): void => {
    const filled = filledPlaces(EDIT_LIST[next], scene);
    setName(next);
    setPlace(filled.find((own) => own.part === part) ?? filled[0] ?? chosen);
  };
  return (
    <>
      <select
        aria-label="What to change"
        value={name}
        onChange={({ currentTarget }) => choose(currentTarget.value as EditName)}
      >
        {groupBy(entries, ([, { group }]) => group).map(([group, own]) => (
          <optgroup label={group}>
            {own.map(([value, entry]) => (
              <option value={value}>{entry.label + rowsNote(filledPlaces(entry, scene))}</option>
            ))}
          </optgroup>
        ))}
      </select>
      <PlaceChoice entry={EDIT_LIST[name]} place={{ part, section }} set={setPlace} />
      <Problem text={error} />
      {shape && (
        <EditForm key={`${name} ${part} ${section}`} name={name} shape={shape} place={{ part, section }} />
      )}
    </>
  );
}
