import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { partSpans, sectionSpans } from '../../../src/scenes/timeline.js';
import { isTyping } from '../../player/player.js';
import { placed, type Scale, Timeline } from '../../player/timeline.js';
import { useDesk } from '../workspace/desk.js';
import { splitAtPlayhead } from '../workspace/shortcuts.js';
import { type Draft, draftAt, LineLane } from './line-lane.js';
import { ShotLane } from './shot-lane.js';

function Parts({ scale }: { scale: Scale }): VNode | null {
  const { scene } = useDesk();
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
  const desk = useDesk();
  const { clock, scene } = desk;
  const [draft, setDraft] = useState<Draft>();
  const addLine = (): void => setDraft(draftAt(desk, clock.timeMs));
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (
        event.code !== 'KeyN' ||
        !scene.cut ||
        isTyping(event) ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey
      )
        return;
      event.preventDefault();
      addLine();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });

  const tools = (
    <>
      <button disabled={!scene.cut} onClick={addLine} title="N">
        Add a line
      </button>
      <button disabled={!scene.camera} onClick={() => splitAtPlayhead(desk)} title="S">
        Split the shot
      </button>
      <small>
        Drag a line, its ends or a cut. Double-click to type words, or on an empty spot to add a line.
      </small>
    </>
  );
  return (
    <Timeline clock={clock} tools={tools} ownsKeys>
      {(scale) => (
        <>
          <Parts scale={scale} />
          <ShotLane scale={scale} />
          <LineLane scale={scale} draft={draft} setDraft={setDraft} />
        </>
      )}
    </Timeline>
  );
}
