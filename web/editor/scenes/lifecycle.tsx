// Making, copying, renaming, deleting and restoring whole scenes.
import type { VNode } from 'preact';
import { GAMES } from '../../../src/core/game.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { AreaField } from '../actors/area-field.js';
import { editorAddress } from '../addresses.js';
import { mutate, Refusal } from '../api.js';
import { askForMod } from '../mods/choose-mod.js';
import { SoundTools } from '../sound/sound-tools.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { numberIn } from '../ui/field.js';
import { useTask, useQuery } from '../ui/hooks.js';
import { Problem, Card } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import type { Session } from '../workspace/session.js';
import { BlenderTools } from './blender.js';
import { Notes } from './notes.js';

const CREATE = graphql(`
  mutation CreateScene($input: SceneCreateInput!) {
    result: sceneCreate(input: $input) {
      scene {
        id
      }
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
      }
    }
  }
`);
const COPY = graphql(`
  mutation CopyScene($id: ID!, $collection: String!, $name: String!, $replace: Boolean!) {
    result: sceneCopy(id: $id, collection: $collection, name: $name, replace: $replace) {
      scene {
        id
      }
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
      }
    }
  }
`);
const RENAME = graphql(`
  mutation RenameScene($id: ID!, $name: String!, $replace: Boolean!) {
    result: sceneRename(id: $id, name: $name, replace: $replace) {
      scene {
        id
      }
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
      }
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteScene($id: ID!, $revision: Int!) {
    result: sceneDelete(id: $id, expectedRevision: $revision, hideGame: true) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
      }
    }
  }
`);
export const DROP_SCENE = graphql(`
  mutation DropScene($id: ID!, $revision: Int) {
    result: sceneDrop(id: $id, expectedRevision: $revision) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
      }
    }
  }
`);
export const RESTORE_SCENE = graphql(`
  mutation RestoreScene($id: ID!) {
    result: sceneRestore(id: $id) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
      }
    }
  }
`);
const DELETED = graphql(`
  query DeletedScenes {
    deletedScenes
  }
`);

/** Stores a scene under the name in a form, and opens it. It takes the place of a game's scene only if the user says so. */
async function openNamed(
  form: FormData,
  store: (named: { name: string; replace: boolean }) => Promise<{ scene: { id: string } | null }>,
): Promise<void> {
  const name = typedIn(form, 'name');
  const stored = await store({ name, replace: false }).catch(async (error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'GAME_SCENE_EXISTS')) throw error;
    return ask({
      title: `Replace the game’s “${name}”?`,
      action: 'Replace it',
      body: <p>The game has a scene of this name. With your mod installed, yours will play in its place.</p>,
      answer: () => store({ name, replace: true }),
    });
  });
  if (!stored?.scene) throw new Error(`The game has a scene “${name}”. Choose another name.`);
  location.assign(editorAddress('scene', stored.scene.id));
}

const nameField = (name = ''): VNode => (
  <label>
    Name
    <input name="name" defaultValue={name} required autocomplete="off" />
  </label>
);

export function askForNewScene(mod: string, name?: string): Promise<void> {
  return ask({
    title: `A new scene in “${mod}”`,
    action: 'Make it',
    body: (
      <>
        {nameField(name)}
        <label>
          Length in seconds
          <input name="seconds" defaultValue="10" required />
        </label>
      </>
    ),
    answer: (form) =>
      openNamed(form, (named) =>
        mutate(CREATE, {
          input: { ...named, collection: mod, durationMs: 1000 * numberIn(typedIn(form, 'seconds')) },
        }),
      ),
  });
}

export function ScenePanel(): VNode {
  const [{ session, stored }, task] = [useEditor(), useTask()];
  const { name, collection } = stored;
  const guard = (): { id: string; revision: number } => ({
    id: session.id,
    revision: session.stored?.revision ?? 0,
  });
  const copy = async (): Promise<void> => {
    const mod = await askForMod(collection.base ?? collection.name);
    if (mod)
      await ask({
        title: `Copy into “${mod}”`,
        action: 'Copy',
        body: nameField(name),
        answer: (form) =>
          openNamed(form, (named) => mutate(COPY, { ...named, id: session.id, collection: mod })),
      });
  };
  const rename = async (): Promise<void> => {
    await session.moveIntoMod();
    const body = (
      <>
        {nameField(name)}
        <p class="muted">
          The game finds a scene’s sound by its name, so a renamed scene keeps only a track that you gave it.
        </p>
      </>
    );
    await ask({
      title: 'Rename the scene',
      action: 'Rename',
      body,
      answer: (form) => openNamed(form, (named) => mutate(RENAME, { ...named, id: session.id })),
    });
  };
  const confirmed =
    (title: string, action: string, text: string, document: typeof DELETE) => async (): Promise<void> => {
      await session.moveIntoMod();
      await ask({
        title,
        action,
        body: <p>{text}</p>,
        answer: () => mutate(document, guard()).then(() => session.adopt()),
      });
    };
  const drop = confirmed(
    'Drop your changes?',
    'Drop them',
    'The scene, its words and its track return to the game’s. If the game has no such scene, it is removed. Undo, or History, brings your version back.',
    DROP_SCENE,
  );
  const remove = confirmed(
    `Delete “${name}”?`,
    'Delete',
    'With this mod installed, the game will not have the scene. You can restore it.',
    DELETE,
  );
  return (
    <>
      <div class="row">
        <button onClick={() => task.run(copy)}>Copy…</button>
        <button onClick={() => task.run(rename)}>Rename…</button>
        <button onClick={() => task.run(remove)}>Delete…</button>
        {collection.base && <button onClick={() => task.run(drop)}>Return to the game’s…</button>}
      </div>
      <Problem text={task.error} />
      <SoundTools />
      <BlenderTools />
      {GAMES[stored.game].mods?.hasTryScript && <AreaField />}
      <p class="muted">Its files: {stored.files.map((file) => file.name).join(', ')}</p>
    </>
  );
}

/** In place of the workspace, for a scene that is deleted, unknown, or known only from a list. */
export function AbsentScene({ session }: { session: Session }): VNode {
  const { stored, id } = session;
  const [{ data }, task] = [useQuery(DELETED, {}), useTask()];
  const make = async (): Promise<void> => {
    const mod =
      stored && (stored.collection.base ? stored.collection.name : await askForMod(stored.collection.name));
    if (mod) await askForNewScene(mod, stored.name);
  };
  return (
    <Card title={stored ? 'No files yet' : data?.deletedScenes.includes(id) ? 'Deleted' : 'No such scene'}>
      {stored && (
        <p>
          This scene is known only from a list. <a href="/edit/">Add your game</a> to edit it, or{' '}
          <button onClick={() => task.run(make)}>make a new one of this name</button>
        </p>
      )}
      {data?.deletedScenes.includes(id) && (
        <p>
          <button
            class="primary"
            onClick={() => task.run(() => mutate(RESTORE_SCENE, { id }).then(() => session.adopt()))}
          >
            Restore it
          </button>
        </p>
      )}
      <Problem text={task.error} />
      {stored && <Notes session={session} stored={stored} />}
      <p>
        <a href="/edit/">All games and mods</a>
      </p>
    </Card>
  );
}
