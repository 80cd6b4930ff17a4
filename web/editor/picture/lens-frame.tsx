import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { CameraDocument } from '../../../src/formats/camera/document.js';
import { poseSampler } from '../../../src/scenes/camera/pose.js';
import { cornersOf, viewOfPose, ZERO } from '../../../src/stage/view.js';
import { useWatched } from '../../player/hooks.js';
import type { Renderer } from '../../player/screen.js';
import { useEditor } from '../workspace/editor.js';
import { useProjection } from './projection.js';

/**
 * What the lens would see from where the free view stands, with the angle and the roll that it has at the playhead.
 * "Take the free view" stores just this.
 */
export function LensFrame({
  renderer,
  camera,
}: {
  renderer: Renderer;
  camera: CameraDocument;
}): VNode | null {
  const { clock, freeView } = useEditor();
  useWatched(clock);
  const onScreen = useProjection(renderer);
  const lens = useMemo(() => poseSampler(camera.keys, camera.dialect), [camera])(clock.timeMs);
  useLayoutEffect(() => {
    freeView.read = () => (lens ? { ...lens, ...renderer.freeView } : undefined);
    return () => void (freeView.read = () => undefined);
  });
  if (!lens) return null;

  const corners = cornersOf(viewOfPose({ ...lens, ...renderer.freeView }, ZERO));
  renderer.takeIn(corners);
  const points = corners
    .map(onScreen)
    .map(({ x, y }) => `${x},${-y}`)
    .join(' ');
  const standAtCamera = (): void => {
    renderer.freeView = lens;
    renderer.element.focus();
  };
  return (
    <>
      <svg
        class="lens-frame"
        viewBox="-1 -1 2 2"
        preserveAspectRatio="none"
        role="img"
        aria-label="The lens’s frame"
      >
        <path d={`M-1-1h2v2h-2zM${points}z`} />
        <polygon points={points} />
      </svg>
      <button class="to-camera" onClick={standAtCamera}>
        To the camera
      </button>
    </>
  );
}
