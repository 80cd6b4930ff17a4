import { useEffect } from 'preact/hooks';
import { FRAME_MS } from '../../../src/scenes/timeline.js';
import { isTyping, keyOf } from '../../player/player.js';
import { messageOf } from '../api.js';
import { ask } from '../ui/dialogs.js';
import { type Desk, retimed, removals } from './desk.js';

const SHORTCUTS = [
  ['Space', 'Play or pause'],
  ['F', 'Full screen'],
  ['← →', 'Step one frame; with Shift, ten; while playing, five seconds. On a line or a cut, move it.'],
  ['Alt ← →', 'On a line, move its end'],
  ['Page Up, Page Down', 'Go to the shot before or after'],
  ['N', 'Add a line at the playhead'],
  ['Enter', 'On a line, type its words'],
  ['[ ]', 'Start or end the selected line at the playhead'],
  ['S', 'Split the shot at the playhead'],
  ['Delete', 'Remove the selected lines. On a cut, join its shots.'],
  ['Ctrl+click, Ctrl+Enter, Ctrl+A', 'Select several lines, or all'],
  ['+ −, Ctrl+wheel', 'Zoom the timeline'],
  ['Alt while dragging', 'Do not snap'],
  ['Esc', 'Call off a drag, or what you typed'],
  ['Ctrl+Z, Ctrl+Y', 'Undo and redo'],
];

export function showShortcuts(): void {
  const body = (
    <dl class="shortcuts">
      {SHORTCUTS.map(([keys, effect]) => (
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

/** How far an arrow key moves something, or 0 for any other key. */
export function stepOf({ key, shiftKey }: KeyboardEvent): number {
  return Math.round(({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0) * (shiftKey ? 10 : 1) * FRAME_MS);
}

export function splitAtPlayhead({ session, clock, select, shots }: Desk): void {
  const shot = shots.findLastIndex(({ startMs }) => startMs <= clock.timeMs) + 1;
  session.perform({ edits: [{ shotSplit: { atMs: clock.timeMs } }] }).then(
    () => select({ tab: 'Camera', shot }),
    (error: unknown) => session.say(messageOf(error)),
  );
}

function commandFor(event: KeyboardEvent, desk: Desk): (() => unknown) | undefined {
  const { session, clock, lines, selection, select } = desk;
  const target = event.target as Element;
  const key = keyOf(event);
  const selected = lines.filter(({ id }) => selection.lines.includes(id));
  const [line] = selected;
  if (event.ctrlKey || event.metaKey) {
    // A field that is being typed in has an undo of its own.
    if (isTyping(event) && !target.closest('.field:not([data-typing])')) return undefined;
    if (key === 'z' || key === 'y')
      return () => session.step(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    return key === 'a' && !isTyping(event)
      ? () => select({ tab: 'Line', lines: lines.map(({ id }) => id) })
      : undefined;
  }
  if (isTyping(event) || event.altKey) return undefined;
  const retime = (startByMs: number, endByMs: number): void =>
    session.attempt({ edits: retimed(selected.slice(0, 1), Math.round(startByMs), Math.round(endByMs)) });
  const commands: Record<string, (() => unknown) | false | undefined> = {
    s: desk.scene.camera && (() => splitAtPlayhead(desk)),
    delete: line && (() => session.attempt({ edits: removals(selected) })),
    '[': line && (() => retime(clock.timeMs - line.sceneTimeMs, 0)),
    ']': line && (() => retime(0, clock.timeMs - line.sceneTimeMs - line.durationMs)),
  };
  return commands[key] || undefined;
}

export function useShortcuts(desk: Desk): void {
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const command = event.defaultPrevented ? undefined : commandFor(event, desk);
      if (!command) return;
      event.preventDefault();
      command();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
