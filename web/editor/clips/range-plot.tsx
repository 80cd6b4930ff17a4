import { area, curveStepBefore } from 'd3-shape';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { MotionSample } from '../../../src/animation/motion.js';
import type { Clip } from '../../../src/animation/split-options.js';
import type { Clock } from '../../player/clock.js';
import { startDrag } from '../../player/drag.js';
import { useWatched } from '../../player/hooks.js';
import type { KeyScale } from './key-scale.js';
import { freeClipName } from './plan.js';

const SNAP_PX = 5;

interface RangePlotProps {
  samples: MotionSample[];
  scale: KeyScale;
  clips: Clip[];
  clock: Clock;
  selected: number | undefined;
  onSelect(index: number | undefined): void;
  onChange(clips: Clip[]): void;
}

/** Each key has a cell of its own, so that a clip of one key has a width. */
const percentAt = ({ lastKey }: KeyScale, key: number): number =>
  Math.min(100, Math.max(0, (100 * (key - 1)) / lastKey));

function Playhead({ scale, clock }: Pick<RangePlotProps, 'scale' | 'clock'>): VNode {
  useWatched(clock);
  const key = scale.keyAtShare(clock.timeMs / (clock.durationMs || 1));
  return <div class="now" style={{ left: `${percentAt(scale, key + 0.5)}%` }} />;
}

function Motion({ samples, scale }: Pick<RangePlotProps, 'samples' | 'scale'>): VNode {
  const highest = Math.max(...samples.map(({ amount }) => amount)) || 1;
  // On a linear scale, the jumps between actions would flatten the actions.
  const outline = area<MotionSample>(
    ({ keyPosition }) => keyPosition,
    1,
    ({ amount }) => 1 - Math.sqrt(amount / highest),
  ).curve(curveStepBefore);
  return (
    <svg viewBox={`0 0 ${scale.lastKey} 1`} preserveAspectRatio="none" role="img" aria-label="Change of pose">
      <path d={outline(samples) ?? ''} />
    </svg>
  );
}

/** The motion, with a bar for each clip. The table beside it does the same by keyboard. */
export function RangePlot({
  samples,
  scale,
  clips,
  clock,
  selected,
  onSelect,
  onChange,
}: RangePlotProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<Clip[]>();
  const jumps = samples.flatMap(({ keyPosition, isJump }) => (isJump ? [keyPosition] : []));
  const show = (key: number): void => clock.seek(scale.shareOf(key) * clock.durationMs);

  /** `rangeAt` gives the clip's two keys, once the pointer has gone from one key by so many. */
  function drag(
    down: PointerEvent,
    index: number,
    rangeAt: (startKey: number, by: number, snap: (key: number, before: number) => number) => number[],
  ): void {
    down.stopPropagation();
    const { left = 0, width = 1 } = element.current?.getBoundingClientRect() ?? {};
    const keysPerPx = scale.lastKey / width;
    const startKey = Math.min(scale.lastKey, 1 + Math.floor((down.clientX - left) * keysPerPx));
    const name = clips[index]?.name ?? freeClipName(clips);
    let next = clips;
    clock.pause();
    startDrag(down, {
      move(dx, _, { altKey }) {
        const snap = (key: number, before: number): number => {
          const near = jumps.find((jump) => Math.abs(jump - before - key) <= SNAP_PX * keysPerPx);
          return Math.min(scale.lastKey, Math.max(1, near === undefined || altKey ? key : near - before));
        };
        const by = Math.round(dx * keysPerPx);
        const [from = 1, to = 1] = rangeAt(startKey, by, snap).map((key) => scale.valueOf(key));
        setDragged((next = clips.toSpliced(index, 1, { name, from, to })));
        show(startKey + by);
      },
      drop() {
        onChange(next);
        onSelect(index);
        setDragged(undefined);
      },
      cancel: () => setDragged(undefined),
      click() {
        onSelect(index < clips.length ? index : undefined);
        show(startKey);
      },
    });
  }

  const draw = (down: PointerEvent): void =>
    drag(down, clips.length, (key, by, snap) =>
      by < 0 ? [snap(key + by, 0), key] : [key, Math.max(key, snap(key + by, 1))],
    );
  return (
    <div class="range-plot screen" ref={element} onPointerDown={draw}>
      <Motion samples={samples} scale={scale} />
      <div class="ranges">
        {(dragged ?? clips).map(({ name, ...range }, index) => {
          const [from, to] = [scale.keyOf(range.from), scale.keyOf(range.to)];
          const slide = (_: number, by: number): number[] => {
            const allowed = Math.min(Math.max(by, 1 - from), Math.max(0, scale.lastKey - to));
            return [from + allowed, to + allowed];
          };
          return (
            <div
              class={index === selected ? 'range selected' : 'range'}
              title={`${name}: ${range.from} to ${range.to}`}
              style={{ left: `${percentAt(scale, from)}%`, right: `${100 - percentAt(scale, to + 1)}%` }}
              onPointerDown={(down) => drag(down, index, slide)}
            >
              <i
                onPointerDown={(down) =>
                  drag(down, index, (_, by, snap) => [Math.min(to, snap(from + by, 0)), to])
                }
              />
              <span>{name}</span>
              <i
                onPointerDown={(down) =>
                  drag(down, index, (_, by, snap) => [from, Math.max(from, snap(to + by, 1))])
                }
              />
            </div>
          );
        })}
      </div>
      <Playhead scale={scale} clock={clock} />
    </div>
  );
}
