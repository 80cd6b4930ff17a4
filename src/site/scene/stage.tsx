import type { VNode } from 'preact';
import { clock } from '../../render/clock.js';
import { type Fact, Facts } from '../components/slate.js';
import { CameraPlans } from '../plots/camera-plan.js';
import { readingsOf, type SampledShot } from '../plots/camera-track.js';
import type { Scene } from './query.js';
import { runningTimeMs, Timeline } from './timeline.js';
import { type Counterpart, ViewerBar, WatchButton } from './viewer.js';

/** Shows the first frame as it stands. web/site/scrubber.ts brings it to life. */
export function Stage({
  scene,
  shots,
  counterparts,
}: {
  scene: Scene;
  shots: SampledShot[];
  counterparts: Counterpart[];
}): VNode | null {
  const durationMs = runningTimeMs(scene);
  if (durationMs <= 0) return null;
  return (
    <section
      class="stage screen"
      aria-label="Timeline"
      data-duration={Math.ceil(durationMs)}
      data-shots={JSON.stringify(shots, toMillimetres)}
    >
      <ViewerBar scene={scene} counterparts={counterparts} />
      <div class="monitor">
        <div class="screens" hidden />
        <div class="picture">
          <CameraPlans shots={shots} />
          <p class="caption needs-script" data-caption />
          <WatchButton scene={scene} />
        </div>
        {shots[0] && <Readout shot={shots[0]} />}
      </div>
      <ul class="gaps" aria-live="polite" />
      <div class="lane transport needs-script">
        <button type="button" data-play>
          Play
        </button>
        <input
          type="range"
          min={0}
          max={Math.ceil(durationMs)}
          value={0}
          aria-label="Time"
          autocomplete="off"
        />
      </div>
      <Timeline scene={scene} shots={shots} durationMs={durationMs} />
      <p class="timecode needs-script">
        <span data-clock>{clock(0, 2)}</span> <small>/ {clock(durationMs, 2)}</small>
      </p>
    </section>
  );
}

function toMillimetres(_key: string, value: unknown): unknown {
  return typeof value === 'number' ? Math.round(value * 1000) / 1000 : value;
}

function Readout({ shot }: { shot: SampledShot }): VNode {
  const readings = shot.poses[0] ? Object.entries(readingsOf(shot, shot.poses[0])) : [];
  return (
    <div class="readout">
      <Facts
        class="needs-script"
        facts={readings.map(([label, value]): Fact => [label, <span data-reading={label}>{value}</span>])}
      />
      <ul class="legend">
        <li class="camera">Camera, by shot number</li>
        <li class="target">What it looks at</li>
      </ul>
      <p class="muted needs-script">
        <small>Positions are in metres, before the scene's offset is added.</small>
      </p>
    </div>
  );
}
