import type { VNode } from 'preact';
import { percent } from '../plots/units.js';
import { ModelLink } from './links.js';

/** An SVG, since the content security policy allows no inline width. */
export function Bar({ value, of }: { value: number; of: number }): VNode {
  return (
    <svg class="bar" aria-hidden="true">
      <rect width={percent(value, of)} height="100%" />
    </svg>
  );
}

/** `models` come with the highest count first. */
export function ModelRanking({ models }: { models: { name: string; sceneCount: number }[] }): VNode {
  return (
    <ol class="ranking">
      {models.map(({ name, sceneCount }) => (
        <li>
          <ModelLink name={name} />
          <Bar value={sceneCount} of={models[0]?.sceneCount ?? 0} />
          <span>{sceneCount}</span>
        </li>
      ))}
    </ol>
  );
}
