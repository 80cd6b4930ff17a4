import type { ComponentChildren, VNode } from 'preact';
import { useContext, useId } from 'preact/hooks';
import { Problem } from './parts.js';
import { type Entry, type EntryHandle, ScopeContext, useEntry } from './unsaved.js';

export type TextEntry = Entry<string, string>;

interface FieldProps {
  label: string;
  /** In place of the label, where that does not tell the field from the others of its `Subject`. */
  name?: string;
  value: string | number;
  /** Stores what was typed. If it throws, the message shows here and the typing stays. */
  save(typed: string, entry: TextEntry): Promise<unknown>;
  /** The id of a datalist. */
  list?: string;
  isMultiline?: boolean;
  isDisabled?: boolean;
  onInput?(typed: string): void;
}

const LARGEST_WHOLE = 2 ** 31 - 1;

/** A number as people type it, with a decimal point or a decimal comma. */
export function numberIn(typed: string, { isWhole = false } = {}): number {
  const plain = typed.trim().replace('−', '-');
  if (!(isWhole ? /^[-+]?\d+$/ : /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i).test(plain))
    throw new Error(isWhole ? 'Give a whole number, in plain digits.' : 'Give a number, such as 1.5.');
  const number = Number(plain.replace(',', '.'));
  if (Math.abs(number) > (isWhole ? LARGEST_WHOLE : Number.MAX_VALUE))
    throw new Error('That number is too large.');
  return number;
}

/** Says what the fields within it are about, such as "Line PRO_01". What is typed in them is kept under that name. */
export function Subject({ name, children }: { name: string; children: ComponentChildren }): VNode {
  const scope = useContext(ScopeContext);
  return (
    <ScopeContext.Provider value={scope && { ...scope, names: [...scope.names, name] }}>
      {children}
    </ScopeContext.Provider>
  );
}

/** Enter also ends a word in a Japanese or Chinese input method. */
export const isEnter = ({ key, shiftKey, isComposing }: KeyboardEvent): boolean =>
  key === 'Enter' && !shiftKey && !isComposing;

interface TextAttributes {
  value: string;
  'aria-invalid': boolean;
  onBlur: () => void;
  onInput: (event: Event) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/** For a text box that is saved on Enter or on leaving it. Escape puts the stored value back. */
export function useField({
  label,
  name = label,
  value,
  save,
  onInput,
}: FieldProps): EntryHandle<string, string> & { attributes: TextAttributes } {
  const handle = useEntry<string, string>(
    name,
    async (sent) => sent.value === sent.was || save(sent.value, sent),
  );
  const { entry, type, leave, discard } = handle;
  const was =
    entry?.state === 'typing' ? entry.was : entry?.state === 'sending' ? entry.value : String(value);
  const attributes: TextAttributes = {
    value: entry?.value ?? String(value),
    'aria-invalid': entry?.state === 'refused',
    onBlur: leave,
    onInput({ currentTarget }) {
      const typed = (currentTarget as HTMLInputElement).value;
      type(typed, was);
      onInput?.(typed);
    },
    onKeyDown(event) {
      if (event.key === 'Escape' && entry?.state !== 'sending') discard();
      if (!isEnter(event)) return;
      event.preventDefault();
      if (entry?.state === 'refused') type(entry.value, was);
      leave();
    },
  };
  return { ...handle, attributes };
}

export function Field(props: FieldProps): VNode {
  const { label, list, isMultiline, isDisabled } = props;
  const [id, { name, entry, attributes }] = [useId(), useField(props)];
  const shared = {
    ...attributes,
    id,
    disabled: isDisabled,
    'aria-describedby': entry?.problem && `${id}-problem`,
  };
  return (
    <div class="field" data-field={name} data-typing={entry && ''}>
      <label for={id}>{label}</label>
      {isMultiline ? (
        <textarea rows={2} {...shared} />
      ) : (
        <input type="text" autocomplete="off" list={list} {...shared} />
      )}
      <Problem id={`${id}-problem`} text={entry?.problem} />
    </div>
  );
}
