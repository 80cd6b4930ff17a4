import type { VNode } from 'preact';
import { extraColourOf } from '../../../src/scenes/set.js';
import { useTask } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';

type Look = Record<'ambient' | 'actorAmbient' | 'skyTop' | 'skyBottom' | 'filter', number[]>;

/** About as much light as a map's walls have baked into them. */
const BAKED = 70;

/** The sky over a wall, and an actor before it. */
function Swatch({ light }: { light: Look }): VNode {
  const paint = (colour: number[], more = 0): string =>
    `rgb(${colour.map((level, channel) => Math.round((level + more) * (light.filter[channel] ?? 1))).join(' ')})`;
  return (
    <svg viewBox="0 0 16 10" aria-hidden>
      <rect width={16} height={2} fill={paint(light.skyTop)} />
      <rect y={2} width={16} height={2} fill={paint(light.skyBottom)} />
      <rect y={4} width={16} height={6} fill={paint(light.ambient, BAKED)} />
      <path
        d="M5 10a3 3 0 0 1 6 0M8 3.5a1.6 1.6 0 1 0 .01 0"
        fill={paint(light.actorAmbient.map((level) => 0.7 * level))}
      />
    </svg>
  );
}

export function ExtraColours({ lights }: { lights: Look[] }): VNode | null {
  const { scene, session } = useEditor();
  const task = useTask();
  const button = (colour: number, face: VNode | string): VNode => (
    <button
      aria-label={colour === 0 ? 'No extra colour' : `Extra colour ${colour}`}
      aria-pressed={colour === extraColourOf(scene)}
      onClick={() => task.run(() => session.perform({ edits: [{ extraColourSet: { to: colour } }] }))}
    >
      {face}
      {colour || ''}
    </button>
  );
  return lights.length === 0 ? null : (
    <section class="stack" aria-label="Extra colour">
      <h3>Extra colour</h3>
      <div class="swatches">
        {button(0, 'No')}
        {lights.map((light, index) => button(index + 1, <Swatch light={light} />))}
      </div>
      <Problem text={task.error} />
    </section>
  );
}
