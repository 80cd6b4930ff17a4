import type { VNode } from 'preact';
import type { MotionSample } from '../../animation/motion.js';
import { count } from '../../core/wording.js';
import type { AnimationFilePageQuery } from '../../generated/site/graphql.js';
import { anchors } from '../paths.js';
import { MotionPlot } from '../plots/motion-plot.js';
import { decimal } from '../words.js';
import { Bar } from './bar.js';

interface SetEntryProps {
  set: NonNullable<AnimationFilePageQuery['animationFile']>['sets'][number];
  motion: MotionSample[];
  /** Of the longest set in the file. */
  longestMs: number;
}

export function SetEntry({ set, motion, longestMs }: SetEntryProps): VNode {
  const { index, name, durationMs, firstTick, lastTick, ticksPerSecond, keyTimeCount } = set;
  const figures = [
    count(set.keyCount, 'key'),
    keyTimeCount !== null && count(keyTimeCount, 'key position'),
    firstTick !== null && `ticks ${firstTick} to ${lastTick}`,
    firstTick !== null && (ticksPerSecond ? `${ticksPerSecond} a second` : 'no declared rate'),
  ];
  return (
    <article class="set" id={anchors.set(index)}>
      <header>
        <h3>{name ?? `Unnamed set ${index}`}</h3>
        <p class="muted">{figures.filter(Boolean).join(' · ')}</p>
        {durationMs !== null && (
          <p class="length">
            {decimal(durationMs / 1000)} s <Bar value={durationMs} of={longestMs} />
          </p>
        )}
      </header>
      <MotionPlot samples={motion} />
      {set.tracks.length > 0 && (
        <details>
          <summary>{count(set.trackCount, 'bone')}</summary>
          <ul class="tags">
            {set.tracks.map(({ bone, keyCount }) => (
              <li>
                {bone ?? 'unnamed'} <small>{count(keyCount, 'key')}</small>
              </li>
            ))}
          </ul>
        </details>
      )}
    </article>
  );
}
