import type { VNode } from 'preact';
import { isTyping, keyOf, useKeys } from '../../player/keys.js';

/** One thing that a user can do to a `Subject`. Its button, its keys and its line of help all come from here. */
export interface Action<Subject> {
  label: string;
  /** Such as "N" or "Ctrl+Shift+Z". Ctrl stands for ⌘ too. */
  keys: string[];
  /** Tells the fields in which its keys work. In all others, they belong to the typing. */
  worksIn?: (field: Element) => boolean;
  /** Whether a double click does it twice. */
  repeats?: boolean;
  isAvailable?: (subject: Subject) => boolean;
  perform: (subject: Subject) => unknown;
}

function chordOf(event: KeyboardEvent): string {
  const key = keyOf(event);
  // Many layouts need Shift or AltGr, which Windows reports as Ctrl+Alt, to type a sign at all.
  const isSign = /^[\p{P}\p{S}]$/u.test(key);
  const held = {
    ctrl: (event.ctrlKey || event.metaKey) && !(isSign && event.altKey),
    alt: event.altKey && !isSign,
    shift: event.shiftKey && !isSign,
  };
  return [...Object.entries(held).flatMap(([name, isHeld]) => (isHeld ? [name] : [])), key].join('+');
}

export function useActionKeys<Subject>(actions: Action<Subject>[], subject: Subject): void {
  useKeys((event) => {
    const action = actions.find(
      ({ keys, worksIn, isAvailable }) =>
        keys.some((key) => key.toLowerCase() === chordOf(event)) &&
        (!isTyping(event) || worksIn?.(event.target as Element)) &&
        (isAvailable?.(subject) ?? true),
    );
    return action && (() => action.perform(subject));
  });
}

export function ActionButton<Subject>({ action, on }: { action: Action<Subject>; on: Subject }): VNode {
  const { label, keys, repeats, isAvailable, perform } = action;
  return (
    <button
      title={keys[0]}
      data-repeats={repeats}
      disabled={isAvailable && !isAvailable(on)}
      onClick={() => perform(on)}
    >
      {label}
    </button>
  );
}
