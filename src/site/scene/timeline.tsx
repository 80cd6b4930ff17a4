import type { VNode } from 'preact';
import { asShown } from '../../render/spoken-line.js';
import type { SampledShot } from '../plots/camera-track.js';
import { CurveLane, Lane, SpanLane, TimeAxis, type Span } from '../plots/lanes.js';
import { partsOf, type Scene } from './query.js';

/** A scene with no camera or animation has no length, but its subtitles still fill a timeline. */
export function runningTimeMs(scene: Scene): number {
  return (
    scene.durationMs ??
    scene.subtitles.reduce((last, { sceneTimeMs, durationMs }) => Math.max(last, sceneTimeMs + durationMs), 0)
  );
}

interface TimelineProps {
  scene: Scene;
  shots: SampledShot[];
  durationMs: number;
}

export function Timeline({ scene, shots, durationMs }: TimelineProps): VNode {
  const parts = partsOf(scene);
  const partSpans = parts.map((part) => span(part.startMs, part.durationMs, String(part.index + 1)));
  const sectionSpans = parts.flatMap((part) =>
    part.sections.map((section) =>
      span(part.startMs + section.startMs, section.durationMs ?? 0, String(section.index + 1)),
    ),
  );
  const shotSpans = shots.map(({ startMs, endMs, number }) => ({ startMs, endMs, label: String(number) }));
  const curve = (title: string, angle: 'fov' | 'roll'): VNode | false =>
    shots.length > 0 && (
      <CurveLane
        title={title}
        runs={shots.map(({ poses }) => poses.map((pose) => [pose.timeMs, pose[angle]]))}
        durationMs={durationMs}
      />
    );
  return (
    <div class="lanes">
      <Lane title="">
        <TimeAxis durationMs={durationMs} />
      </Lane>
      <SpanLane title="Parts" spans={partSpans} durationMs={durationMs} labelled />
      <SpanLane title="Sections" spans={sectionSpans} durationMs={durationMs} labelled />
      <SpanLane title="Shots" spans={shotSpans} durationMs={durationMs} labelled />
      <SpanLane title="Subtitles" spans={subtitleSpans(scene)} durationMs={durationMs} />
      <SpanLane
        title="Effects"
        spans={effectSpans(scene, durationMs)}
        durationMs={durationMs}
        labelled
        stacked
      />
      {curve('FOV', 'fov')}
      {curve('Roll', 'roll')}
      <svg class="overlay needs-script" aria-hidden="true">
        <line class="playhead" y2="100%" />
      </svg>
    </div>
  );
}

function span(startMs: number, durationMs: number, label: string): Span {
  return { startMs, endMs: startMs + durationMs, label };
}

function subtitleSpans(scene: Scene): Span[] {
  return asShown(scene.subtitles).map(({ sceneTimeMs, durationMs, key }) =>
    span(sceneTimeMs, durationMs, key),
  );
}

function effectSpans(scene: Scene, sceneMs: number): Span[] {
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
