import type { VNode } from 'preact';
import { ActorsPanel } from '../actors/actors-panel.js';
import { hasOwnActors } from '../actors/footings.js';
import { RecordsPanel } from '../records/records-panel.js';
import { ScenePanel } from '../scenes/lifecycle.js';
import { Notes } from '../scenes/notes.js';
import { SetPanel } from '../set/set-panel.js';
import { shotAtPlayhead, type Tab, useEditor } from '../workspace/editor.js';
import { CameraPanel } from './camera-panel.js';
import { CastPanel } from './cast-panel.js';
import { LinePanel } from './line-panel.js';

const PANELS: Record<Tab, () => VNode> = {
  Line: LinePanel,
  Camera: CameraPanel,
  Cast: CastPanel,
  Actors: ActorsPanel,
  Set: SetPanel,
  Records: RecordsPanel,
  Notes: () => <Notes {...useEditor()} />,
  Scene: ScenePanel,
};

export function Inspector(): VNode {
  const editor = useEditor();
  const { selection, select } = editor;
  const Panel = PANELS[selection.tab];
  const tabs = (Object.keys(PANELS) as Tab[]).filter((tab) => tab !== 'Actors' || hasOwnActors(editor.scene));
  return (
    <section class="inspector" aria-label="Inspector">
      <div class="tabs">
        {tabs.map((tab) => (
          <button
            aria-pressed={tab === selection.tab}
            onClick={() => select({ tab, shot: shotAtPlayhead(editor) })}
          >
            {tab}
          </button>
        ))}
      </div>
      <div class="panel stack" role="group" aria-label={selection.tab} tabIndex={0}>
        <Panel />
      </div>
    </section>
  );
}
