import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { shotsOf } from '../../../src/scenes/camera/shots.js';
import { sceneDurationMs } from '../../../src/scenes/timeline.js';
import { useClock, useWatched } from '../../player/hooks.js';
import { editorAddress, siteAddress } from '../addresses.js';
import { Inspector } from '../inspector/inspector.js';
import { Picture } from '../picture/picture.js';
import { AbsentScene } from '../scenes/lifecycle.js';
import { useGltfDrop } from '../scenes/blender.js';
import { useSoundDrop } from '../sound/sound-tools.js';
import { useTrack } from '../sound/use-track.js';
import { Lanes } from '../timeline/lanes.js';
import { ActionButton, useActionKeys } from '../ui/action.js';
import { Frame } from '../ui/parts.js';
import { ScopeContext } from '../ui/unsaved.js';
import { ACTIONS } from './actions.js';
import { Banners, Status } from './banners.js';
import { type Editor, EditorContext, linesOf, type FreeView, type Selection } from './editor.js';
import { Past } from './past.js';
import { Session } from './session.js';

const SHORTEST_TIMELINE_MS = 1000;

type PanelsProps = Pick<Editor, 'session' | 'stored' | 'scene' | 'language' | 'selection' | 'select'>;

function useEditorOf({ session, stored, scene, language, selection, select }: PanelsProps): Editor {
  const [freeView] = useState<FreeView>({ read: () => undefined });
  const lines = useMemo(() => linesOf(scene, stored, language), [scene, stored, language]);
  const shots = useMemo(
    () => (scene.camera ? shotsOf(scene.camera.keys, scene.camera.dialect) : stored.shots),
    [scene, stored],
  );
  // The scale must not shift under a drag.
  const [held] = useState({ durationMs: 0 });
  if (!session.isDragging)
    held.durationMs = Math.ceil(
      Math.max(
        SHORTEST_TIMELINE_MS,
        sceneDurationMs(scene) ?? 0,
        ...lines.map((line) => line.sceneTimeMs + line.durationMs),
      ),
    );
  const clock = useClock(held.durationMs, Number(/t=(\d+)/.exec(location.hash)?.[1] ?? 0));
  const track = useTrack(stored.sound?.url ?? null);
  const shot = Math.max(0, Math.min(selection.shot, shots.length - 1));
  return {
    session,
    stored,
    scene,
    version: session.version,
    clock,
    language,
    lines,
    shots,
    selection: { ...selection, shot },
    select,
    freeView,
    track,
  };
}

function Panels(props: PanelsProps): VNode {
  const editor = useEditorOf(props);
  useActionKeys<Editor>(Object.values(ACTIONS), editor);
  useSoundDrop(editor.session);
  useGltfDrop(editor.session);
  return (
    <EditorContext.Provider value={editor}>
      <Picture />
      <Inspector />
      <Past />
      <Lanes />
    </EditorContext.Provider>
  );
}

export function Workspace({ id }: { id: string }): VNode {
  const [session] = useState(() => new Session(id));
  const [chosen, setLanguage] = useState('american');
  const [selection, setSelection] = useState<Selection>({
    tab: 'Line',
    lines: [],
    shot: 0,
    viewpoint: 'lens',
  });
  const select: Editor['select'] = (change) => setSelection((old) => ({ ...old, ...change }));
  useWatched(session);
  const { stored, scene } = session;
  const { languages = [], name: collection = '', base = null } = stored?.collection ?? {};
  const language = languages.includes(chosen) ? chosen : (languages[0] ?? chosen);
  const isOpen = stored && scene && stored.files.length > 0;
  // A deletion is undone on a page that has no panels.
  useActionKeys(isOpen ? [] : [ACTIONS.undo, ACTIONS.redo], { session });
  const tools = (
    <>
      <Status session={session} />
      <ActionButton action={ACTIONS.undo} on={{ session }} />
      <ActionButton action={ACTIONS.redo} on={{ session }} />
      {languages.length > 0 && (
        <select
          aria-label="Language"
          value={language}
          onChange={({ currentTarget }) => setLanguage(currentTarget.value)}
        >
          {languages.map((name) => (
            <option>{name}</option>
          ))}
        </select>
      )}
      <ActionButton action={ACTIONS.showKeys} on={null} />
      {stored && (
        <a class="button" href={editorAddress('mod', collection)}>
          {base ? `Get the mod “${collection}”` : `All of “${collection}”`}
        </a>
      )}
    </>
  );
  const site = stored
    ? siteAddress('scene', stored.isInherited ? `${base}/${stored.name}` : stored.id)
    : undefined;
  return (
    <Frame title={session.id} site={site} tools={tools} class={isOpen ? 'workspace' : 'page'}>
      <Banners session={session} select={setSelection} />
      <ScopeContext.Provider value={{ unsaved: session.unsaved, names: [], place: selection }}>
        {isOpen ? (
          <Panels {...{ session, stored, scene, language, selection, select }} />
        ) : (
          stored !== undefined && <AbsentScene session={session} />
        )}
      </ScopeContext.Provider>
    </Frame>
  );
}
