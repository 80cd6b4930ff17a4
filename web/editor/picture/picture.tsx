import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Vec3 } from '../../../src/formats/records/fields.js';
import { versionOf } from '../../../src/stage/set/setting.js';
import { keyedCamera, tripleOf } from '../../../src/stage/view.js';
import { useStage } from '../../player/load.js';
import { Player } from '../../player/player.js';
import { Gaps, Screen, type Viewpoint } from '../../player/screen.js';
import { type SetChoice, SetControls, useSet } from '../../player/set.js';
import { ActorHandles } from '../actors/actor-handles.js';
import { Picking } from '../set/picking.js';
import { type Editor, lookFrom, shotAtPlayhead, useEditor } from '../workspace/editor.js';
import { KeyHandles } from './key-handles.js';
import { LensFrame } from './lens-frame.js';

const VIEWPOINTS: [Viewpoint, string][] = [
  ['lens', 'Lens'],
  ['orbit', 'Free view'],
];

/** What the server's stage has that the page does not draw by itself: all but the subtitles and the camera. */
function castingOf({ stored }: Editor): string {
  const cut = stored.files
    .find(({ name }) => /\.cut(\.txt)?$/i.test(name))
    ?.text?.replace(/^(text|\[TEXT\])\s[^]*?^(end|\[\/TEXT\])/gim, '');
  return JSON.stringify([
    stored.id,
    'area' in stored && stored.area,
    cut,
    stored.files.flatMap(({ text, sha256 }) => (text === null ? [sha256] : [])),
    stored.shots.at(-1)?.endMs,
  ]);
}

export function Picture(): VNode {
  const editor = useEditor();
  const { stored, scene, clock, lines, shots, select } = editor;
  const { camera } = scene;
  const { viewpoint } = editor.selection;
  const isPlacing = editor.selection.tab === 'Actors';
  const loaded = useStage(stored.stageUrl, castingOf(editor));
  // The camera is the page's own, so that a drag shows with no request.
  const value = useMemo(
    () =>
      loaded.value && camera
        ? { ...loaded.value, camera: keyedCamera(camera.keys, camera.dialect, loaded.value.origin) }
        : loaded.value,
    [loaded.value, camera],
  );
  const [choice, setChoice] = useState<SetChoice>({});
  // An area that was tried at the old place would hide the new one.
  const ownArea = loaded.value?.setting?.area;
  useEffect(
    () => setChoice((old) => ({ ...old, area: undefined })),
    [ownArea, JSON.stringify(loaded.value?.origin)],
  );
  // A camera that is stored farther off needs more of the map.
  const reach = useMemo(
    () => versionOf(camera?.keys.position.map(({ value }) => tripleOf(value as Vec3)) ?? []),
    [stored],
  );
  const set = useSet(stored.stageUrl, loaded.value, choice, reach);

  const tools = (
    <div role="group" aria-label="Viewpoint">
      {VIEWPOINTS.map(([own, label]) => (
        <button aria-pressed={own === viewpoint} title="V" onClick={() => lookFrom(editor, own)}>
          {label}
        </button>
      ))}
    </div>
  );
  return (
    <section class="picture screen" aria-label="Picture">
      <Player
        clock={clock}
        sound={{ url: stored.sound?.url, problem: stored.soundProblem }}
        shots={shots}
        tools={tools}
        takes={() => true}
        onShotStep={() => select({ shot: shotAtPlayhead(editor) })}
      >
        <Screen
          clock={clock}
          stage={{ ...loaded, value }}
          set={set}
          viewpoint={viewpoint}
          lines={lines}
          ownsKeys
        >
          {(renderer) => (
            <>
              {editor.selection.tab === 'Set' && <Picking renderer={renderer} area={set.value?.area ?? 0} />}
              {viewpoint === 'orbit' && isPlacing && (
                <ActorHandles renderer={renderer} stage={loaded.value} />
              )}
              {viewpoint === 'orbit' && !isPlacing && camera && (
                <>
                  <LensFrame renderer={renderer} camera={camera} />
                  <KeyHandles renderer={renderer} />
                </>
              )}
            </>
          )}
        </Screen>
      </Player>
      <SetControls
        stage={loaded.value}
        set={set}
        choice={choice}
        onChoice={(change) => setChoice({ ...choice, ...change })}
      />
      <Gaps stages={[loaded, set]} />
    </section>
  );
}
