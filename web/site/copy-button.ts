import { one } from './dom.js';

const SHOWN_MS = 3000;

/** Gives the button that was pressed last its own label back. */
let reset = (): void => {};

/** The text is selected first, since a site on plain HTTP has no clipboard to write to. */
export function enhanceCopyButton(button: HTMLElement): void {
  const text = one(button.parentElement ?? document, 'pre');
  const label = button.textContent;
  button.addEventListener('click', async () => {
    getSelection()?.selectAllChildren(text);
    let outcome = 'Copied';
    try {
      await navigator.clipboard.writeText(text.textContent);
    } catch {
      outcome = 'Selected: now press Ctrl+C';
    }
    reset();
    button.textContent = outcome;
    const timer = setTimeout(() => reset(), SHOWN_MS);
    reset = () => {
      clearTimeout(timer);
      button.textContent = label;
    };
  });
}
