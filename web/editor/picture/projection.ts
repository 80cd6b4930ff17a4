import { useMemo } from 'preact/hooks';
import type { Vec3 } from '../../../src/formats/records/fields.js';
import { useWatched, type Watchable } from '../../player/hooks.js';
import type { Renderer } from '../../player/screen.js';

/** Where a place shows in the free view, from -1 to 1 on each axis. It redraws the component as the view moves. */
export function useProjection({ camera, controls }: Renderer): (place: Vec3) => Vec3 {
  const watch: Watchable['watch'] = (watcher) => {
    controls.addEventListener('change', watcher);
    return () => controls.removeEventListener('change', watcher);
  };
  useWatched(useMemo(() => ({ watch }), [controls]));
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  return (place) => camera.position.clone().copy(place).project(camera);
}
