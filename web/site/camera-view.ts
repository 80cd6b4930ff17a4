import { poseAt, readingsOf, type SampledShot } from '../../src/site/plots/camera-track.js';
import { project, viewCone, type Projection } from '../../src/site/plots/view-cone.js';
import { all, dataOf, one } from './dom.js';

/** Moves the camera, its target and its view cone on the plot that is showing, and fills the readout. */
export function showCamera(stage: HTMLElement, shots: SampledShot[], timeMs: number): void {
  const shot = shots.findLast(({ startMs }) => startMs <= timeMs);
  // In GTA IV, a section with no .wad has no camera.
  stage.classList.toggle('unseen', shots.length > 0 && !(shot && timeMs < shot.endMs));
  const pose = shot && poseAt(shot, timeMs);
  const ground = stage.querySelector<SVGElement>('.plan:has(.now) .ground');
  if (!shot || !pose || !ground) return;

  const projection = dataOf<Projection>(ground, 'projection');
  one(ground, '.cone').setAttribute('d', viewCone(projection, pose));
  for (const [selector, point] of Object.entries({ '.camera': pose.position, '.target': pose.target })) {
    const [x, y] = project(projection, point);
    one(ground, selector).setAttribute('cx', String(x));
    one(ground, selector).setAttribute('cy', String(y));
  }
  const readings = readingsOf(shot, pose);
  for (const cell of all(stage, '[data-reading]'))
    cell.textContent = readings[cell.dataset.reading ?? ''] ?? '';
}
