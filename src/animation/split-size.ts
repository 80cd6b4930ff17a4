import type { Span } from '../formats/x/document.js';
import { refuseOversizeOutput, refuseTooManyObjects } from '../formats/x/limits.js';
import { XWriter } from '../formats/x/write.js';
import { countCutKeys } from './cut-block.js';
import type { PlannedClip, SplitPlan } from './split-plan.js';
import { blocksOf } from './timeline.js';

/**
 * Refuses, from counts alone, a file of these clips that could not be read back. Floats in text vary in length,
 * so this counts them at their shortest, and the writer catches a file that only just passes the limit.
 */
export function refuseOversizeSplit(plan: SplitPlan, clips: readonly PlannedClip[]): void {
  const { document, sources, animations, removed } = plan;
  const blocks = blocksOf([plan]);
  const attachments = [...sources, ...animations].flatMap((owner) => owner.attachments);
  const targets = animations.flatMap(({ target }) => (target ? [target.span] : []));

  const objectsPerClip = 1 + animations.length + targets.length + attachments.length + blocks.length;
  const objectsGone = removed.reduce((count, set) => count + set.objectCount, 0);
  refuseTooManyObjects(document.layout.objectCount - objectsGone + clips.length * objectsPerClip);

  const writer = new XWriter(document);
  const copiedPerClip = sizeOf([...targets, ...attachments.map(({ content }) => content)]);
  let size = document.header.length + document.body.length - sizeOf(removed.map(({ span }) => span));
  for (const clip of clips) {
    const clock = clip.clock();
    size += copiedPerClip;
    for (const block of blocks) {
      size += countCutKeys(block, clock) * writer.leastKeyBytes(block.width);
      refuseOversizeOutput(size);
    }
  }
}

function sizeOf(spans: readonly Span[]): number {
  return spans.reduce((size, { start, end }) => size + end - start, 0);
}
