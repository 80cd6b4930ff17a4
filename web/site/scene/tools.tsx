import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { languageNames } from '../../../src/site/words.js';
import { pageLanguage } from '../language.js';

const SHOWN_MS = 3000;

export function LanguageMenu(): VNode | null {
  const choices = pageLanguage.choices();
  return choices.length < 2 ? null : (
    <select
      aria-label="Language"
      value={pageLanguage.get()}
      onChange={({ currentTarget }) => pageLanguage.set(currentTarget.value)}
    >
      {choices.map((language) => (
        <option value={language}>{languageNames([language])}</option>
      ))}
    </select>
  );
}

/** The link goes into the address too, since a site on plain HTTP has no clipboard to write to. */
export function CopyLink({ address }: { address(): string }): VNode {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    history.replaceState(null, '', address());
    try {
      await navigator.clipboard.writeText(location.href);
      setOutcome('Copied');
    } catch {
      setOutcome('Copy it from the address bar');
    }
  };
  return (
    <button aria-live="polite" title="With this time, view and language" onClick={copy}>
      {outcome ?? 'Copy link'}
    </button>
  );
}
