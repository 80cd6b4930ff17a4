import type { VNode } from 'preact';
import { groupBy } from '../../core/group-by.js';

interface Frame {
  index: number;
  name: string | null;
  parent: number | null;
}

/** A chain of only children stays on one line, so that a spine does not march off the page. */
export function Skeleton({ frames }: { frames: Frame[] }): VNode {
  const children = new Map(groupBy(frames, ({ parent }) => parent));

  function branch(start: Frame): VNode {
    const chain: Frame[] = [];
    let next = [start];
    while (next.length === 1 && next[0]) {
      chain.push(next[0]);
      next = children.get(next[0].index) ?? [];
    }
    return (
      <li>
        {chain.map(({ name }) => name ?? '(unnamed)').join(' › ')}
        {next.length > 0 && <ul>{next.map(branch)}</ul>}
      </li>
    );
  }

  return <ul class="skeleton">{children.get(null)?.map(branch)}</ul>;
}
