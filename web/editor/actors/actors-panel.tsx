import type { VNode } from 'preact';
import { useStage } from '../../player/load.js';
import { Field, numberIn, Subject } from '../ui/field.js';
import { useTask } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import { askForActor, askForClip } from './clip-dialog.js';
import type { ActorChange } from './documents.js';
import { type PlacedActor, useFootings } from './footings.js';

function ActorFields({ actor }: { actor: PlacedActor }): VNode {
  const [editor, task] = [useEditor(), useTask()];
  const { identity, label, position, heading, isAttached } = actor;
  const field = (
    name: string,
    value: number,
    digits: number,
    changeTo: (number: number) => Partial<ActorChange>,
  ): VNode => (
    <Field
      label={name}
      value={String(Number(value.toFixed(digits)))}
      save={(typed, entry) =>
        editor.session.perform(
          { actor: { ...changeTo(numberIn(typed)), ...identity }, seen: String(numberIn(entry.was)) },
          entry.name,
        )
      }
    />
  );
  return (
    <fieldset class="stack group">
      <legend>{label}</legend>
      {isAttached ? (
        <p class="muted">It is attached to another actor.</p>
      ) : (
        <div class="columns">
          <Subject name={`Place of ${label}`}>
            {(['x', 'y', 'z'] as const).map((axis) =>
              field(axis.toUpperCase(), position[axis], 2, (along) => ({ position: { [axis]: along } })),
            )}
            {field('Heading', heading, 1, (degrees) => ({ heading: degrees }))}
          </Subject>
        </div>
      )}
      <div class="row">
        <button onClick={() => task.run(() => askForClip(editor, identity))}>Choose a clip…</button>
      </div>
      <Problem text={task.error} />
    </fieldset>
  );
}

/** Where the cast stands and what it plays. */
export function ActorsPanel(): VNode {
  const [editor, task] = [useEditor(), useTask()];
  const { id, stageUrl, files } = editor.stored;
  const stage = useStage(stageUrl, [id, ...files.map(({ sha256 }) => sha256)].join());
  const actors = useFootings(stage.value);
  return (
    <>
      <div class="row">
        <button class="primary" onClick={() => task.run(() => askForActor(editor))}>
          Add an actor…
        </button>
      </div>
      <Problem text={task.error ?? stage.problem} />
      {actors.length > 0 && (
        <p class="muted">
          Where each stands as the scene starts, in metres from its offset. In the free view, drag an actor’s
          square to move it, and its dot to turn it.
        </p>
      )}
      {actors.map((actor) => (
        <ActorFields key={actor.key} actor={actor} />
      ))}
    </>
  );
}
