import { useLayoutEffect } from 'preact/hooks';

/** Whether a key belongs to the field or dialog in which it was pressed. */
export const isTyping = ({ target }: Event): boolean =>
  (target as Element).closest('input:not([type=range]), textarea, select, dialog') !== null;

/** In lower case: by its letter where the layout has Latin ones, and else by its place. */
export function keyOf({ key, code }: KeyboardEvent): string {
  const place = { BracketLeft: '[', BracketRight: ']' }[code] ?? /^Key(.)$/.exec(code)?.[1];
  const isForeign = code.startsWith('Key') ? /^\P{Script=Latin}$/u.test(key) : /^\p{L}$/u.test(key);
  return ((isForeign && place) || key).toLowerCase();
}

/** A key with no Ctrl or Alt, outside any field. */
export const isPlain = (event: KeyboardEvent): boolean =>
  !event.ctrlKey && !event.metaKey && !event.altKey && !isTyping(event);

/** Offers each key that nothing else on the page has taken. If `commandFor` gives a command, that takes the key. */
export function useKeys(commandFor: (event: KeyboardEvent) => (() => unknown) | false | undefined): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const command = !event.defaultPrevented && commandFor(event);
      if (!command) return;
      event.preventDefault();
      command();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
