import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Vec3 } from '../../../src/formats/records/fields.js';
import type { Footing } from '../../../src/stage/actors/footing.js';
import type { Stage } from '../../../src/stage/stage.js';
import { startDrag } from '../../player/drag.js';
import type { Renderer } from '../../player/screen.js';
import { useProjection } from '../picture/projection.js';
import { useEditor } from '../workspace/editor.js';
import { type PlacedActor, useFootings } from './footings.js';

const RADIANS = Math.PI / 180;
/** In metres: how far ahead of an actor the dot that turns it lies, and the farthest that one drag takes it. */
const [AHEAD, FARTHEST] = [0.8, 200];

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

function aheadOf({ position: { x, y, z }, heading }: Footing): Vec3 {
  return { x: x - AHEAD * Math.sin(heading * RADIANS), y: y + AHEAD * Math.cos(heading * RADIANS), z };
}

function Handles({ renderer, actor }: { renderer: Renderer; actor: PlacedActor }): VNode | null {
  const { session } = useEditor();
  const { camera, element } = renderer;
  const onScreen = useProjection(renderer);
  // Shown from the start of a drag until the stored actor arrives.
  const [dragged, setDragged] = useState<Footing>();
  useEffect(() => setDragged(undefined), [actor]);
  const footing = dragged ?? actor;
  const { identity, label, colour } = actor;

  /** Where the line of sight meets the level on which the actor stands. */
  function movedBy(place: Vec3, dx: number, dy: number): Vec3 | undefined {
    const { x, y, z } = onScreen(place);
    const eye = camera.position;
    const way = eye
      .clone()
      .set(x + (2 * dx) / element.clientWidth, y - (2 * dy) / element.clientHeight, z)
      .unproject(camera)
      .sub(eye)
      .normalize();
    const reach = (place.z - eye.z) / way.z;
    return reach > 0 && reach < FARTHEST ? way.multiplyScalar(reach).add(eye) : undefined;
  }
  const handle = (
    kind: string,
    name: string,
    place: Vec3,
    changeFor: (to: Vec3) => Partial<Footing>,
  ): VNode => {
    const onPointerDown = (down: PointerEvent): void => {
      let change: Partial<Footing> | undefined;
      const cancel = (): void => setDragged(undefined);
      startDrag(down, {
        move(dx, dy) {
          const to = movedBy(place, dx, dy);
          if (to) setDragged({ ...footing, ...(change = changeFor(to)) });
        },
        drop() {
          if (!change) return;
          const { position, heading } = change;
          const level = position && { x: position.x, y: position.y };
          session.perform({ actor: { ...identity, position: level, heading } }).catch((error: Error) => {
            cancel();
            session.say(error.message);
          });
        },
        cancel,
      });
    };
    const { x, y } = onScreen(place);
    // The panel's fields do the same by keyboard.
    return (
      <span
        class={`handle value ${kind}`}
        title={`${name} ${label}`}
        style={{ left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%`, background: colour }}
        onPointerDown={onPointerDown}
      />
    );
  };
  const { position } = footing;
  if (Math.abs(onScreen(position).z) >= 1) return null;
  return (
    <>
      {handle('target', 'Turn', aheadOf(footing), ({ x, y }) => ({
        heading: rounded(Math.atan2(position.x - x, y - position.y) / RADIANS, 0),
      }))}
      {handle('position', 'Move', position, ({ x, y }) => ({
        position: { x: rounded(x, 2), y: rounded(y, 2), z: position.z },
      }))}
    </>
  );
}

/** Over the free view, at the feet of each actor as the scene starts. */
export function ActorHandles({ renderer, stage }: { renderer: Renderer; stage: Stage | undefined }): VNode {
  return (
    <div class="handles">
      {useFootings(stage).map(
        (actor) => !actor.isAttached && <Handles key={actor.key} renderer={renderer} actor={actor} />,
      )}
    </div>
  );
}
