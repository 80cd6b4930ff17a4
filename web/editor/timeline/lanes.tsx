import type { VNode } from 'preact';
import { partSpans, sectionSpans } from '../../../src/scenes/timeline.js';
import { placed, type Scale, Timeline } from '../../player/timeline.js';
import { SoundLane } from '../sound/sound-lane.js';
import { ActionButton } from '../ui/action.js';
import { ACTIONS } from '../workspace/actions.js';
import { useEditor } from '../workspace/editor.js';
import { LineLane } from './line-lane.js';
import { ShotLane } from './shot-lane.js';

function Parts({ scale }: { scale: Scale }): VNode | null {
  const { scene } = useEditor();
  if (scene.format !== 'gta4') return null;
  const spans = partSpans(scene);
  return (
    <div class="lane parts">
      {scene.cut?.parts.flatMap((part, index) =>
        sectionSpans(part).map(({ startMs, durationMs }, section) => (
          <span style={placed(scale, (spans[index]?.startMs ?? 0) + startMs, durationMs)}>
            Part {index + 1}, section {section + 1}
          </span>
        )),
      )}
    </div>
  );
}

/** The timeline, with lanes that can be edited. */
export function Lanes(): VNode {
  const editor = useEditor();
  const tools = (
    <>
      {editor.scene.cut && <ActionButton action={ACTIONS.addLine} on={editor} />}
      <ActionButton action={ACTIONS.playLine} on={editor} />
      <ActionButton action={ACTIONS.splitShot} on={editor} />
      <small>
        Drag a line, its ends or a cut. Double-click to type words
        {editor.scene.cut && ', or on an empty spot to add a line'}.
      </small>
    </>
  );
  return (
    <Timeline clock={editor.clock} tools={tools} ownsKeys>
      {(scale) => (
        <>
          <Parts scale={scale} />
          <ShotLane scale={scale} />
          <LineLane scale={scale} />
          <SoundLane scale={scale} />
        </>
      )}
    </Timeline>
  );
}
