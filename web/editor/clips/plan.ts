import { useState } from 'preact/hooks';
import type { Clip } from '../../../src/animation/split-options.js';
import type { ClipUnit } from '../../../src/generated/editor/graphql.js';
import type { Action } from '../ui/action.js';

/** How a file is to be cut. */
export interface Plan {
  clips: Clip[];
  unit: ClipUnit;
  fps?: number;
  clamp: boolean;
  keepSource: boolean;
}

export interface Planning {
  plan: Plan;
  change(change: Partial<Plan>): void;
  undo?: () => void;
}

export const UNDO: Action<Pick<Planning, 'undo'>> = {
  label: 'Undo',
  keys: ['Ctrl+Z'],
  repeats: true,
  worksIn: (field) => field.closest('.field:not([data-typing]), select, [type=checkbox]') !== null,
  isAvailable: ({ undo }) => undo !== undefined,
  perform: ({ undo }) => undo?.(),
};

/** The plan is the tab's own until the file is split, and outlives a reload. */
export function usePlan(storageKey: string, first: Plan): Planning {
  const [plans, setPlans] = useState(() => {
    const kept = sessionStorage.getItem(storageKey);
    return kept ? [first, JSON.parse(kept) as Plan] : [first];
  });
  const plan = plans.at(-1) ?? first;
  const keep = (next: Plan[]): void => {
    sessionStorage.setItem(storageKey, JSON.stringify(next.at(-1)));
    setPlans(next);
  };
  return {
    plan,
    change: (change) => keep([...plans, { ...plan, ...change }]),
    undo: plans.length > 1 ? () => keep(plans.slice(0, -1)) : undefined,
  };
}

export function freeClipName(clips: readonly Clip[]): string {
  let number = clips.length + 1;
  while (clips.some(({ name }) => name === `clip${number}`)) number++;
  return `clip${number}`;
}
