import { one } from './dom.js';

/** The text is selected first, since a site on plain HTTP has no clipboard to write to. */
export function enhanceCopyButton(button: HTMLElement): void {
  const text = one(button.parentElement ?? document, 'pre');
  button.addEventListener('click', async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'Selected: now press Ctrl+C';
    }
  });
}
