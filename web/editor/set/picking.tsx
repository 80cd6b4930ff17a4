import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { vectorOf } from '../../../src/stage/view.js';
import type { Renderer } from '../../player/screen.js';
import { useEditor } from '../workspace/editor.js';

/** A pointer that has gone farther than this was turning the view. */
const STILL_PX = 4;

/** Lies on the picture, where a click then picks an object of the set, and does not start the scene. */
export function Picking({ renderer, area }: { renderer: Renderer; area: number }): VNode {
  const { select, selection } = useEditor();
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let start = { x: 0, y: 0 };
    renderer.element.addEventListener('pointerdown', ({ x, y }) => (start = { x, y }), options);
    renderer.element.addEventListener(
      'click',
      (event) => {
        event.stopPropagation();
        if (Math.hypot(event.x - start.x, event.y - start.y) > STILL_PX) return;
        const hit = renderer.objectAt(event);
        select({
          picked: hit && {
            model: hit.object.model.name,
            position: vectorOf(hit.object.position),
            spot: { point: hit.point, area },
          },
        });
      },
      options,
    );
    return () => listening.abort();
  }, [renderer, area]);
  return <output class="picked">{selection.picked?.model}</output>;
}
