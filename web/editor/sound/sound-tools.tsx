import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { LIMITS } from '../../../src/core/limits.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { clock as clockText } from '../../../src/render/clock.js';
import { fileInputOf, messageOf, mutate } from '../api.js';
import { useTask } from '../ui/hooks.js';
import { FileButton, Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import type { Session } from '../workspace/session.js';

const IMPORT_SOUND = graphql(`
  mutation ImportSound($id: ID!, $file: FileInput!) {
    result: soundImport(id: $id, file: $file) {
      change {
        number
        createdAt
      }
      warnings {
        code
        message
      }
      userErrors {
        code
        message
      }
    }
  }
`);
const REMOVE_SOUND = graphql(`
  mutation RemoveSound($id: ID!) {
    result: soundRemove(id: $id) {
      change {
        number
        createdAt
      }
      userErrors {
        code
        message
      }
    }
  }
`);

/** A request holds a file as base64. */
const MOST_MEGABYTES = Math.floor((LIMITS.requestBytes / 2 ** 20) * 0.74);

async function importSound(session: Session, upload: File): Promise<void> {
  if (upload.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(
      `${upload.name} is over ${MOST_MEGABYTES} MB. Save it as Ogg or MP3, or bring it in with "cutscenes sound import".`,
    );
  await session.moveIntoMod();
  session.say(`Converting ${upload.name}…`);
  const { warnings } = await mutate(IMPORT_SOUND, {
    id: session.id,
    file: await fileInputOf(upload),
  }).finally(() => session.say(''));
  await session.adopt();
  session.say([`The scene now plays ${upload.name}.`, ...warnings.map(({ message }) => message)].join(' '));
}

async function removeSound(session: Session): Promise<void> {
  await mutate(REMOVE_SOUND, { id: session.id });
  await session.adopt();
}

const isSound = ({ name, type }: File): boolean =>
  /\.(wav|mp3|ogg)$/i.test(name) || type.startsWith('audio/');

/** A sound that is dropped anywhere on the page becomes the scene's track. */
export function useSoundDrop(session: Session): void {
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const [file, other] = event.type === 'drop' ? event.dataTransfer.files : [];
      if (other) session.say('Drop one file at a time: a scene has one track.');
      else if (file && !isSound(file))
        session.say(`${file.name}: A scene takes only a sound or a .glb. Add other files on the mod’s page.`);
      else if (file) importSound(session, file).catch((error: unknown) => session.say(messageOf(error)));
    };
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, [session]);
}

export function SoundTools(): VNode {
  const [{ session, stored }, task] = [useEditor(), useTask()];
  const { sound, soundProblem, collection } = stored;
  const isMods = sound?.isOwn && collection.base !== null;
  const state = sound
    ? `It plays ${isMods ? 'the mod’s own track' : 'the game’s track'}, which lasts ${clockText(sound.durationMs, 1)}.`
    : (soundProblem ?? 'It has no track.');
  return (
    <fieldset class="stack group">
      <legend>Sound</legend>
      <p class="muted">{state} To give it another, drop a WAV, MP3 or Ogg file on this page.</p>
      <div class="row">
        <FileButton accept=".wav,.mp3,.ogg" onFiles={([file]) => task.run(() => importSound(session, file))}>
          Import a track…
        </FileButton>
        {isMods && (
          <button onClick={() => task.run(() => removeSound(session))}>Remove the mod’s track</button>
        )}
      </div>
      <Problem text={task.error} />
    </fieldset>
  );
}
