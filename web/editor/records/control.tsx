import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { Problem } from '../ui/parts.js';
import { labelOf, type Typed, typedOf, type Shape } from './shapes.js';

interface ControlProps {
  shape: Shape;
  value: Typed;
  set(value: Typed): void;
  label?: string;
  /** Joined with dots. */
  path: string;
  /** The refusal, and the path of the control that shows it. */
  fault: { path: string; message: string } | undefined;
}

function Choices({ shape, value, set }: ControlProps): VNode {
  const chosen = value as string[];
  return (
    <>
      {shape.item?.choices?.map(({ name, description }) => (
        <label class="check" title={description ?? undefined}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onChange={() =>
              set(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name])
            }
          />
          {labelOf(name)}
        </label>
      ))}
    </>
  );
}

function Rows({ shape, value, set, path, fault }: ControlProps): VNode {
  const [rows, item] = [value as Typed[], shape.item as Shape];
  const noun = labelOf(shape.name);
  return (
    <>
      {rows.map((row, index) => (
        <div class="table-row">
          <Control
            shape={item}
            label={`${noun} ${index + 1}`}
            value={row}
            set={(next) => set(rows.with(index, next))}
            path={`${path}.${index}`}
            fault={fault}
          />
          <button
            type="button"
            aria-label={`Remove ${noun.toLowerCase()} ${index + 1}`}
            onClick={() => set(rows.toSpliced(index, 1))}
          >
            ✕
          </button>
        </div>
      ))}
      <button type="button" onClick={() => set([...rows, typedOf(item, undefined)])}>
        Add {shape.name === 'rows' ? 'a row' : `to ${noun.toLowerCase()}`}
      </button>
    </>
  );
}

/** The control for any input of the schema. */
export function Control(props: ControlProps): VNode {
  const { shape, value, set, path, fault, label = labelOf(shape.name) } = props;
  const id = useId();
  const problem = <Problem id={`${id}-problem`} text={fault?.path === path ? fault.message : undefined} />;
  if (shape.item)
    return (
      <div class="stack wide">
        {shape.item.choices ? <Choices {...props} /> : <Rows {...props} />}
        {problem}
      </div>
    );
  if (shape.fields) {
    const values = value as Record<string, Typed>;
    return (
      <fieldset class="cells wide">
        {label && <legend>{label}</legend>}
        {shape.fields.map((field) => (
          <Control
            shape={field}
            value={values[field.name]}
            set={(next) => set({ ...values, [field.name]: next })}
            path={`${path}.${field.name}`}
            fault={fault}
          />
        ))}
        {problem}
      </fieldset>
    );
  }
  if (typeof value === 'boolean') {
    return (
      <label class="check wide" title={shape.description}>
        <input type="checkbox" checked={value} onChange={() => set(!value)} />
        {label}
      </label>
    );
  }
  const isNumber = shape.scalar === 'Int' || shape.scalar === 'Float';
  // A file may hold a number that the menu lacks.
  const isListed = value === '' || shape.choices?.some(({ name }) => name === value);
  const shared = {
    id,
    value: value as string,
    title: shape.description,
    'aria-invalid': fault?.path === path,
    'aria-describedby': fault?.path === path ? `${id}-problem` : undefined,
    onInput: ({ currentTarget }: Event) => set((currentTarget as HTMLInputElement).value),
  };
  return (
    <div class={isNumber && !shape.choices ? 'field' : 'field wide'}>
      <label for={id}>{label}</label>
      {shape.choices ? (
        <select {...shared}>
          <option />
          {!isListed && <option>{value as string}</option>}
          {shape.choices.map(({ name, label: own }) => (
            <option value={name}>{own ?? labelOf(name)}</option>
          ))}
        </select>
      ) : (
        <input type="text" autocomplete="off" {...shared} />
      )}
      {problem}
    </div>
  );
}
