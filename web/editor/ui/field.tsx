import type { VNode } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { messageOf } from '../api.js';
import { Problem } from './parts.js';

interface FieldProps {
  label: string;
  value: string | number;
  /** Stores what was typed. If it throws, the message shows here and the typing stays. */
  save(typed: string, since: number): Promise<unknown>;
  /** Counts changes made elsewhere. `save` is told the count at which the typing began. */
  stamp?: number;
  /** The id of a datalist. */
  list?: string;
  isMultiline?: boolean;
  isDisabled?: boolean;
  onInput?(typed: string): void;
}

/** A number as people type it, with a decimal point or a decimal comma. */
export function numberIn(typed: string, { isWhole = false } = {}): number {
  const plain = typed.trim().replace('−', '-');
  if ((isWhole ? /^[-+]?\d+$/ : /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i).test(plain))
    return Number(plain.replace(',', '.'));
  throw new Error(isWhole ? 'Give a whole number, in plain digits.' : 'Give a number, such as 1.5.');
}

/** One value, saved on Enter or on leaving it. Escape puts the stored one back. */
export function Field({
  label,
  value,
  save,
  stamp = 0,
  list,
  isMultiline,
  isDisabled,
  onInput,
}: FieldProps): VNode {
  const [typing, setTyping] = useState<{ text: string; since: number }>();
  const [error, setError] = useState<string>();
  const [id, sent] = [useId(), useRef<object>(undefined)];
  const reset = (): void => {
    setTyping(undefined);
    setError(undefined);
  };
  useEffect(() => void (typing?.text === String(value) && reset()), [value]);

  const commit = (): void => {
    if (!typing || sent.current === typing) return;
    if (typing.text === String(value)) return reset();
    sent.current = typing;
    (async () => save(typing.text, typing.since))().then(
      () => {
        setTyping((now) => (now === typing ? undefined : now));
        setError(undefined);
      },
      (fault: unknown) => setError(messageOf(fault)),
    );
  };
  const shared = {
    id,
    value: typing?.text ?? String(value),
    disabled: isDisabled,
    'aria-invalid': error !== undefined,
    'aria-describedby': error && `${id}-problem`,
    onBlur: commit,
    onInput({ currentTarget }: Event) {
      const text = (currentTarget as HTMLInputElement).value;
      setTyping({ text, since: error ? stamp : (typing?.since ?? stamp) });
      onInput?.(text);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === 'Escape') reset();
      // Enter also ends a word in a Japanese or Chinese input method.
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (error && typing) [sent.current, typing.since] = [undefined, stamp];
      commit();
    },
  };
  return (
    <div class="field" data-typing={typing ? '' : undefined}>
      <label for={id}>{label}</label>
      {isMultiline ? (
        <textarea rows={2} {...shared} />
      ) : (
        <input type="text" autocomplete="off" list={list} {...shared} />
      )}
      <Problem id={`${id}-problem`} text={error} />
    </div>
  );
}
