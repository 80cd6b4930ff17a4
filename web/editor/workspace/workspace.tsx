import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count } from '../../../src/core/wording.js';
import { shotsOf } from '../../../src/scenes/camera/shots.js';
import type { Scene } from '../../../src/scenes/scene.js';
import { sceneDurationMs } from '../../../src/scenes/timeline.js';
import { useClock, useWatched } from '../../player/hooks.js';
import { editorAddress, siteAddress } from '../addresses.js';
import { Inspector } from '../inspector/inspector.js';
import { Picture } from '../picture/picture.js';
import { AbsentScene } from '../scenes/lifecycle.js';
import { Lanes } from '../timeline/lanes.js';
import { ActionButton, useActionKeys } from '../ui/action.js';
import { Frame } from '../ui/parts.js';
import { ACTIONS } from './actions.js';
import { type Editor, EditorContext, linesOf, type FreeView, type Selection } from './editor.js';
import type { StoredScene } from './documents.js';
import { Past } from './past.js';
import { Session } from './session.js';

const SHORTEST_TIMELINE_MS = 1000;

function Status({ session }: { session: Session }): VNode {
  const { isOffline, waiting, stored } = session;
  const settled = stored?.collection.base
    ? stored.isInherited
      ? 'As in the game'
      : 'Saved'
    : 'The game’s own';
  return (
    <span class="status" role="status">
      {isOffline ? 'Not connected' : waiting.length > 0 ? 'Saving…' : settled}
    </span>
  );
}

function Banners({ session }: { session: Session }): VNode {
  const { isOffline, waiting, held, notice } = session;
  return (
    <div class="banners">
      {isOffline && (
        <p class="banner bad" role="alert">
          The server does not answer.{' '}
          {waiting.length > 0 &&
            `${count(waiting.length, 'change')} will be saved when it is back; keep this tab open.`}
        </p>
      )}
      {held.length > 0 && (
        <p class="banner bad" role="alert">
          {count(held.length, 'change')} of yours {held.length === 1 ? 'is' : 'are'} not saved. Look at the
          scene as it is now, and choose.
          <button onClick={() => session.release(true)}>Apply anyway</button>
          <button onClick={() => session.release(false)}>Discard</button>
        </p>
      )}
      {notice && (
        <p class="banner" role="alert">
          {notice}
          <button onClick={() => session.say('')}>Dismiss</button>
        </p>
      )}
    </div>
  );
}

function useEditorOf(session: Session, stored: StoredScene, scene: Scene, language: string): Editor {
  const [selection, setSelection] = useState<Selection>({
    tab: 'Line',
    lines: [],
    shot: 0,
    viewpoint: 'lens',
  });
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
  const select: Editor['select'] = (change) => setSelection((old) => ({ ...old, ...change }));
  const shot = Math.max(0, Math.min(selection.shot, shots.length - 1));
  return {
    session,
    stored,
    scene,
    clock,
    language,
    lines,
    shots,
    selection: { ...selection, shot },
    select,
    freeView,
  };
}

function Panels(props: { session: Session; stored: StoredScene; scene: Scene; language: string }): VNode {
  const editor = useEditorOf(props.session, props.stored, props.scene, props.language);
  useActionKeys<Editor>(Object.values(ACTIONS), editor);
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
  useWatched(session);
  const { stored, scene } = session;
  const { languages = [], name: collection = '', base = null } = stored?.collection ?? {};
  const language = languages.includes(chosen) ? chosen : (languages[0] ?? chosen);
  const isOpen = stored && scene && stored.files.length > 0;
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
      <Banners session={session} />
      {isOpen ? (
        <Panels session={session} stored={stored} scene={scene} language={language} />
      ) : (
        stored !== undefined && <AbsentScene session={session} />
      )}
    </Frame>
  );
}
