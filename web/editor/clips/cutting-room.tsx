import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SuggestionFragment } from '../../../src/generated/editor/graphql.js';
import type { Clock } from '../../player/clock.js';
import { useClock, useWatched } from '../../player/hooks.js';
import { Player } from '../../player/player.js';
import { Screen } from '../../player/screen.js';
import { useActionKeys } from '../ui/action.js';
import { Remarks } from '../ui/parts.js';
import { ClipTable } from './clip-table.js';
import type { Textures } from './glb.js';
import { type KeyScale, keyScaleOf } from './key-scale.js';
import { UNDO, usePlan } from './plan.js';
import { RangePlot } from './range-plot.js';
import { SplitCard } from './split-card.js';
import { useTexturedStage } from './textures.js';

interface CuttingRoomProps {
  file: { id: string; revision: number; file: { sha256: string } };
  textures: Textures;
  suggestion: SuggestionFragment;
  onSplit(): void;
  /** What stands under the plot. */
  children: ComponentChildren;
}

function Position({ clock, scale }: { clock: Clock; scale: KeyScale }): VNode {
  useWatched(clock);
  return (
    <output class="time" aria-label="Position" aria-live="off">
      {scale.valueOf(scale.keyAtShare(clock.timeMs / (clock.durationMs || 1)))}{' '}
      <small>/ {scale.valueOf(scale.lastKey)}</small>
    </output>
  );
}

export function CuttingRoom({ file, textures, suggestion, onSplit, children }: CuttingRoomProps): VNode {
  const { setIndex, allSets, clips, motion, stageUrl } = suggestion;
  // By content, so that the list is there again after going back to this revision.
  const planning = usePlan(`cutscenes-clips ${file.id} ${file.file.sha256} ${setIndex}`, {
    clips: clips.map(({ name, from, to }) => ({ name, from, to })),
    unit: 'KEY',
    clamp: false,
    keepSource: false,
  });
  const { plan, change } = planning;
  const { to: keyPosition = 1, toTick: tick = 0 } = clips.at(-1) ?? {};
  const scale = keyScaleOf(motion, { keyPosition, tick }, plan.unit);
  const [selected, select] = useState<number>();

  const [stage, problems] = useTexturedStage(stageUrl, textures.files);
  const clock = useClock(stage.value?.durationMs ?? 0);

  const timeOf = (value: number): number => Math.round(scale.shareOf(scale.keyOf(value)) * clock.durationMs);
  const looped = plan.clips[selected ?? -1];
  useEffect(
    () =>
      clock.watch((timeMs) => {
        if (!looped || !clock.isPlaying || timeMs < timeOf(looped.to)) return;
        if (timeOf(looped.from) < timeOf(looped.to)) clock.seek(timeOf(looped.from));
        else clock.pause();
      }),
    [looped, plan.unit],
  );
  const play = (index: number): void => {
    select(index);
    clock.pause();
    clock.seek(timeOf(plan.clips[index]?.from ?? 0));
    clock.play();
  };
  useActionKeys([UNDO], planning);

  return (
    <>
      <div class="stack">
        <section class="cutting-room screen stack" aria-label="Motion">
          <Player clock={clock} readout={<Position clock={clock} scale={scale} />}>
            <Screen clock={clock} stage={stage} />
          </Player>
          <RangePlot
            samples={motion}
            scale={scale}
            clips={plan.clips}
            clock={clock}
            selected={selected}
            onSelect={select}
            onChange={(next) => change({ clips: next })}
          />
          <p class="muted">
            The pose jumps or rests between actions. Drag a clip or its ends, or drag across the plot for a
            new one.
          </p>
          <Remarks remarks={problems.map((message) => ({ message }))} />
        </section>
        {children}
      </div>
      <div class="stack">
        <ClipTable {...planning} scale={scale} selected={selected} onPlay={play} />
        <SplitCard
          {...planning}
          file={file}
          textures={textures}
          choice={{ setIndex: setIndex ?? undefined, allSets }}
          onSplit={onSplit}
        />
      </div>
    </>
  );
}
