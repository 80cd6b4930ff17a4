import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Vec3 } from '../../../src/formats/records/fields.js';
import type { CameraPose } from '../../../src/scenes/camera/pose.js';
import { CameraPlan } from '../../../src/site/plots/camera-plan.js';
import { type SampledShot, tracedPose } from '../../../src/site/plots/camera-track.js';
import { locationsOf } from '../../../src/site/plots/locations.js';
import type { Stage } from '../../../src/stage/stage.js';
import { posesOf } from '../../../src/stage/view.js';
import type { Clock } from '../../player/clock.js';
import { NO_CAMERA_NOW } from '../../player/film.js';
import { useWatched } from '../../player/hooks.js';

interface CameraProps {
  clock: Clock;
  shots: SampledShot[];
  /** Once it is there, its camera takes the place of the page's tracing. */
  stage: Stage | undefined;
}

/** The shot that plays or last played. In GTA IV, a section with no .wad has no pose. */
function useCamera({ clock, shots, stage }: CameraProps): [SampledShot | undefined, CameraPose | null] {
  useWatched(clock);
  const exact = useMemo(() => stage && posesOf(stage), [stage]);
  const timeMs = Math.min(clock.timeMs, clock.durationMs - 1);
  const shot = shots.findLast(({ startMs }) => startMs <= timeMs);
  if (!shot || timeMs >= shot.endMs) return [shot ?? shots[0], null];
  return [shot, exact ? exact(timeMs) : tracedPose(shot, timeMs)];
}

/** The camera from above. It shows one location at a time, so that the controls stay where they are. */
export function Plan({ children, ...camera }: CameraProps & { children: ComponentChildren }): VNode {
  const [shot, pose] = useCamera(camera);
  const locations = useMemo(() => locationsOf(camera.shots), [camera.shots]);
  const index = locations.findIndex((own) => shot && own.includes(shot));
  return (
    <div class="view plan">
      {shot && <CameraPlan locations={locations} index={index} now={{ shot, pose }} />}
      {children}
      <div class="screen-notice" role="status">
        {!pose && (shot ? NO_CAMERA_NOW : 'The catalog has no camera for this scene.')}
      </div>
    </div>
  );
}

const fixed = (value: number): string => (Math.round(value * 10) / 10).toFixed(1);
const spell = ({ x, y, z }: Vec3): string => [x, y, z].map(fixed).join(', ');

export function Readout(camera: CameraProps): VNode {
  const [shot, pose] = useCamera(camera);
  const readings = {
    Shot: pose && shot?.number,
    FOV: pose && `${fixed(pose.fov)}°`,
    Roll: pose && `${fixed(pose.roll)}°`,
    Camera: pose && spell(pose.position),
    Target: pose && spell(pose.target),
  };
  return (
    <div class="readout">
      <dl>
        {Object.entries(readings).map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd data-reading={label}>{value ?? '–'}</dd>
          </div>
        ))}
      </dl>
      <small>Positions are in metres, before the scene's offset is added.</small>
    </div>
  );
}
