import { messageOf } from '../api.js';
import { ownChanges, type Step } from '../own-changes.js';
import { draftAt } from '../timeline/draft.js';
import { edgesOf } from '../timeline/snap.js';
import type { Action } from '../ui/action.js';
import { type Editor, lookFrom, removals, retimed, selectedLines, shotAtPlayhead } from './editor.js';
import { showKeys } from './key-list.js';

const hasSelection = (editor: Editor): boolean => selectedLines(editor).length > 0;

const step = (list: Step, label: string, keys: string[]): Action<Pick<Editor, 'session'>> => ({
  label,
  keys,
  repeats: true,
  // In a field, the keys take back only what was typed in that field.
  worksIn(target) {
    const field = target.closest<HTMLElement>('[data-field]:not([data-typing])');
    return field !== null && field.dataset.field === ownChanges(list).at(-1)?.field;
  },
  isAvailable: ({ session }) => session.can(list),
  perform: ({ session }) => session.attempt({ step: list }),
});

const edgeToPlayhead = (edge: 'Start' | 'End', key: string): Action<Editor> => ({
  label: `${edge} the line at the playhead`,
  keys: [key],
  isAvailable: hasSelection,
  perform(editor) {
    const [line] = selectedLines(editor);
    if (!line) return;
    const byMs = Math.round(editor.clock.timeMs - line.sceneTimeMs);
    editor.session.attempt({
      edits: edge === 'Start' ? retimed([line], byMs, 0) : retimed([line], 0, byMs - line.durationMs),
    });
  },
});

/** The workspace's actions, by name. An entry here gets its keys and its row under "Keys", and can be given a button. */
export const ACTIONS = {
  addLine: {
    label: 'Add a line',
    keys: ['N'],
    isAvailable: ({ scene }) => Boolean(scene.cut),
    perform: (editor) => editor.select({ draft: draftAt(editor, editor.clock.timeMs) }),
  },
  playLine: {
    label: 'Play the line',
    keys: ['R'],
    isAvailable: hasSelection,
    perform(editor) {
      const edges = selectedLines(editor).flatMap(edgesOf);
      editor.clock.pause();
      editor.clock.seek(Math.min(...edges));
      editor.clock.play(Math.max(...edges));
    },
  },
  startLine: edgeToPlayhead('Start', '['),
  endLine: edgeToPlayhead('End', ']'),
  selectAllLines: {
    label: 'Select all lines',
    keys: ['Ctrl+A'],
    perform: ({ select, lines }) => select({ tab: 'Line', lines: lines.map(({ id }) => id) }),
  },
  removeLines: {
    label: 'Delete the selected lines',
    keys: ['Delete'],
    isAvailable: (editor) => Boolean(editor.scene.cut) && hasSelection(editor),
    perform: (editor) => editor.session.attempt({ edits: removals(selectedLines(editor)) }),
  },
  splitShot: {
    label: 'Split the shot',
    // W, A, S, D, Q and E are for flying.
    keys: ['C'],
    isAvailable: ({ scene }) => Boolean(scene.camera),
    perform(editor) {
      const { session, clock, select } = editor;
      const shot = shotAtPlayhead(editor) + 1;
      session.perform({ edits: [{ shotSplit: { atMs: clock.timeMs } }] }).then(
        () => select({ tab: 'Camera', shot }),
        (error: unknown) => session.say(messageOf(error)),
      );
    },
  },
  switchView: {
    label: 'Switch between the lens and the free view',
    keys: ['V'],
    perform: (editor) => lookFrom(editor, editor.selection.viewpoint === 'lens' ? 'orbit' : 'lens'),
  },
  undo: step('undo', 'Undo', ['Ctrl+Z']),
  redo: step('redo', 'Redo', ['Ctrl+Y', 'Ctrl+Shift+Z']),
  showKeys: {
    label: 'Keys',
    keys: ['?'],
    perform: (): void => showKeys(Object.values(ACTIONS)),
  },
} satisfies Record<string, Action<Editor>>;
