import type { VNode } from 'preact';
import { useEdition } from '../edition.js';
import { paths } from '../paths.js';
import { CameraPlan } from '../plots/camera-plan.js';
import type { SampledShot } from '../plots/camera-track.js';
import { locationsOf } from '../plots/locations.js';
import { type Counterpart, stageOfScene } from './counterparts.js';
import type { LabelledSpan, PlayerData } from './player-data.js';
import { partsOf, type Scene } from './query.js';
import { Video } from './video.js';

/** A scene with no camera or animation has no length, but its subtitles still fill a timeline. */
export function runningTimeMs(scene: Scene): number {
  return (
    scene.durationMs ??
    scene.subtitles.reduce((last, { sceneTimeMs, durationMs }) => Math.max(last, sceneTimeMs + durationMs), 0)
  );
}

const span = (startMs: number, durationMs: number, label: string | number): LabelledSpan => ({
  startMs,
  durationMs,
  label: String(label),
});

function effectSpans(scene: Scene, sceneMs: number): LabelledSpan[] {
  if (scene.__typename === 'ClassicScene') {
    return scene.particleEffects.map(({ name, startMs, durationMs }) =>
      span(startMs, durationMs < 0 ? sceneMs - startMs : durationMs, name),
    );
  }
  return scene.parts.flatMap((part) =>
    part.sections
      .flatMap(({ effects }) => effects)
      .map(({ name, startMs, endMs }) => span(part.startMs + startMs, endMs - startMs, name)),
  );
}

function toMillimetres(_key: string, value: unknown): unknown {
  return typeof value === 'number' ? Math.round(value * 1000) / 1000 : value;
}

interface StageProps {
  scene: Scene;
  shots: SampledShot[];
  counterparts: Counterpart[];
}

/** The camera's plans, for a reader with no JavaScript. web/site/scene/ puts the player in their place. */
export function Stage({ scene, shots, counterparts }: StageProps): VNode {
  const { stage, href, isLive } = useEdition();
  const [durationMs, parts, locations] = [runningTimeMs(scene), partsOf(scene), locationsOf(shots)];
  const data: PlayerData = {
    id: scene.id,
    durationMs,
    sound: { url: scene.sound?.url, problem: scene.soundProblem },
    shots,
    parts: parts.map((part) => span(part.startMs, part.durationMs, part.index + 1)),
    sections: parts.flatMap(({ startMs, sections }) =>
      sections.map((section) => span(startMs + section.startMs, section.durationMs ?? 0, section.index + 1)),
    ),
    effects: effectSpans(scene, durationMs),
    subtitles: scene.subtitles,
    // A static site writes a scene's stage with that scene's page, which may be still to come.
    counterparts: counterparts.map((other) => ({
      label: other.label,
      url: isLive ? (other.url ?? '') : href(paths.stage(other)),
    })),
  };
  return (
    <section
      class={shots.length > 0 ? 'stage screen' : 'stage screen needs-script'}
      aria-label="Player"
      data-stage={stage(stageOfScene(scene))}
      data-player={JSON.stringify(data, toMillimetres)}
    >
      <Video scene={scene} />
      <div class="plans">
        {locations.map((_, index) => (
          <div class="plan">
            <CameraPlan locations={locations} index={index} />
          </div>
        ))}
      </div>
    </section>
  );
}
