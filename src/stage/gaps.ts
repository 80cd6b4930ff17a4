import { shortened } from '../core/wording.js';
import type { Gap, Stage } from './stage.js';

const MOST_NAMES = 6;

const SENTENCES: Record<Gap['kind'], (names: string) => string> = {
  FILE: (faults) => faults,
  CAMERA: (names) => `There is no camera: ${names} is missing or has no keys.`,
  WAD: (names) => `Sections have no camera or actors for want of ${names}.`,
  CLIP: (names) => `Clips that the .wad lacks, or that cannot be read: ${names}.`,
  ANIMATION: (names) => `Missing animations: ${names}.`,
  MODEL: (names) => `Missing models, for which stand-ins play where they can: ${names}.`,
  OBJECT: (names) => `Missing models of the map: ${names}.`,
  EFFECT: (names) => `Effects that the game lacks, or whose actor is missing: ${names}.`,
  TEXTURE: (names) => `Missing textures: ${names}.`,
  LIMIT: (names) => `Left out, since the scene has more than a stage can show: ${names}.`,
};

/** The first `most` of the items. The others become gaps. */
export function atMost<Item>(
  most: number,
  items: Item[],
  nameOf: (item: Item) => string,
  gaps: Gap[],
): Item[] {
  for (const item of items.slice(most)) gaps.push({ kind: 'LIMIT', name: nameOf(item) });
  return items.slice(0, most);
}

/** What a stage lacks, as a sentence for each kind of gap. */
export function describeGaps({ gaps }: Pick<Stage, 'gaps'>): string[] {
  return Object.entries(SENTENCES).flatMap(([kind, sentence]) => {
    const names = [...new Set(gaps.flatMap((gap) => (gap.kind === kind ? [gap.name] : [])))];
    return names.length > 0
      ? [sentence(shortened(names, MOST_NAMES).join(kind === 'FILE' ? ' ' : ', '))]
      : [];
  });
}
