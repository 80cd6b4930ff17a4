import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../src/core/group-by.js';
import { count } from '../../../src/core/wording.js';
import { useQuery } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import { EditForm } from './edit-form.js';
import { EDIT_LIST, filledPlaces, type EditEntry, type EditName, type Place } from './edit-list.js';
import { editShapesOf, INPUT_TYPES } from './shapes.js';

function rowsNote(places: readonly { rows: number }[]): string {
  const rows = places.reduce((sum, place) => sum + place.rows, 0);
  return rows > 0 ? ` (${count(rows, 'row')})` : '';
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
  const { scene, selection, select } = useEditor();
  const { data, error } = useQuery(INPUT_TYPES, {});
  const shapes = useMemo(() => (data ? editShapesOf(data) : []), [data]);
  const { name, ...chosen } = selection.record ?? { name: 'offsetSet' as const, part: 0, section: null };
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
    ([own, { only }]) =>
      (!only || (only === 'gta4') === (scene.format === 'gta4')) &&
      (scene.cut || !/^subtitle(Add|Remove)/.test(own)),
  );
  const shape = shapes.find((own) => own.name === name);
  const choose = (next: EditName): void => {
    const filled = filledPlaces(EDIT_LIST[next], scene);
    const { part: itsPart, section: itsSection } =
      filled.find((own) => own.part === part) ?? filled[0] ?? chosen;
    select({ record: { name: next, part: itsPart, section: itsSection } });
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
      <PlaceChoice
        entry={EDIT_LIST[name]}
        place={{ part, section }}
        set={(place) => select({ record: { ...place, name } })}
      />
      <Problem text={error} />
      {shape && (
        <EditForm key={`${name} ${part} ${section}`} name={name} shape={shape} place={{ part, section }} />
      )}
    </>
  );
}
