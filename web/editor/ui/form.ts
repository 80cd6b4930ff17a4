import { useRef } from 'preact/hooks';
import { type Entry, type EntryHandle, useEntry } from './unsaved.js';

interface FormOptions<Value, Was> {
  label: string;
  /** What it shows until something is typed. */
  start: Value;
  /** What `start` was read from. */
  seen: Was;
  /** It gives an order, such as "add a part", and so waits for its button. */
  isOrder: boolean;
}

interface FormAttributes {
  'data-field': string;
  'data-typing': '' | undefined;
  onSubmit: (event: Event) => void;
  onFocusOut: (event: FocusEvent) => void;
}

/** A whole form as one entry, which is saved when the form is sent or left. */
export function useForm<Value, Was>(
  { label, start, seen, isOrder }: FormOptions<Value, Was>,
  save: (entry: Entry<Value, Was>) => Promise<unknown>,
): EntryHandle<Value, Was> & { value: Value; set: (value: Value) => void; attributes: FormAttributes } {
  const isSubmitted = useRef(false);
  const handle = useEntry<Value, Was>(label, async (sent) => {
    if (isOrder && !isSubmitted.current) {
      if (JSON.stringify(sent.value) === JSON.stringify(start)) return;
      throw new Error('This is not saved until you press the form’s button.');
    }
    await save(sent);
  });
  const { name, entry, type, leave } = handle;
  const value = entry?.value ?? start;
  // A list stays on what it was read from, so that what others add meanwhile is not taken for removed.
  const set = (next: Value): void =>
    type(next, entry && entry.state !== 'sending' && !isOrder ? entry.was : seen);
  const attributes: FormAttributes = {
    'data-field': name,
    'data-typing': entry && '',
    onSubmit(event) {
      event.preventDefault();
      if (entry?.state === 'sending') return;
      set(value);
      isSubmitted.current = true;
      leave();
      isSubmitted.current = false;
    },
    onFocusOut({ currentTarget, relatedTarget }) {
      // Safari gives a pressed button no focus.
      const form = currentTarget as Element;
      if (!form.contains(relatedTarget as Node) && !form.matches(':active')) leave();
    },
  };
  return { ...handle, value, set, attributes };
}
