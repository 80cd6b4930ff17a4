import { ask } from '../ui/dialogs.js';

/** The keys of the player, and of whatever has the focus. */
const OTHER_KEYS = [
  ['Space', 'Play or pause'],
  ['F', 'Full screen'],
  ['← →', 'Step one frame; with Shift, ten; while playing, five seconds'],
  ['Page Up, Page Down', 'Go to the shot before or after'],
  ['W A S D Q E', 'Fly in the free view. On its picture, the arrows orbit.'],
  ['+ −, Ctrl+wheel', 'Zoom the timeline'],
  ['On a line', 'Enter types its words, ← → move it, Alt ← → move its end, and Ctrl+Enter selects it too'],
  ['On a cut', '← → move it, and Delete joins its shots'],
  ['Alt while dragging', 'Do not snap'],
  ['Esc', 'Cancel a drag, or what you typed'],
];

export function showKeys(actions: { keys: string[]; label: string }[]): void {
  const rows = [...actions.map(({ keys, label }) => [keys.join(', '), label]), ...OTHER_KEYS];
  const body = (
    <dl class="shortcuts">
      {rows.map(([keys, effect]) => (
        <div>
          <dt>
            <kbd>{keys}</kbd>
          </dt>
          <dd>{effect}</dd>
        </div>
      ))}
    </dl>
  );
  void ask({ title: 'Keys', action: 'Close', body, answer: () => true });
}
