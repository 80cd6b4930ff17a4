import type { VNode } from 'preact';
import { clock as clockText } from '../../../src/render/clock.js';
import type { Clock } from '../../site/clock.js';
import { useWatched } from '../ui/hooks.js';

export function PlayButton({ clock }: { clock: Clock }): VNode {
  useWatched(clock);
  return (
    <button class="play" data-repeats onClick={() => (clock.isPlaying ? clock.pause() : clock.play())}>
      {clock.isPlaying ? 'Pause' : 'Play'}
    </button>
  );
}

export function TimeReadout({ clock }: { clock: Clock }): VNode {
  useWatched(clock);
  return (
    <span class="time">
      {clockText(clock.timeMs, 2)} <small>/ {clockText(clock.durationMs, 2)}</small>
    </span>
  );
}

export function Scrubber({ clock }: { clock: Clock }): VNode {
  useWatched(clock);
  return (
    <input
      type="range"
      aria-label="Time"
      max={clock.durationMs}
      value={clock.timeMs}
      onInput={({ currentTarget }) => clock.seek(currentTarget.valueAsNumber)}
    />
  );
}
