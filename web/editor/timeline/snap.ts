import { FRAME_MS } from '../../../src/scenes/timeline.js';
import type { Scale } from '../../player/timeline.js';
import type { Line } from '../workspace/editor.js';

const SNAP_PX = 7;

/** A move of `byMs`, adjusted so that the nearest of the moving `edges` lands on one of the `targets`. Alt turns that off. */
export function snapped(
  scale: Scale,
  byMs: number,
  edges: number[],
  targets: number[],
  { altKey }: PointerEvent,
): number {
  const misses = edges.flatMap((edge) => targets.map((target) => target - edge - byMs));
  const [nearest = Infinity] = misses.sort((a, b) => Math.abs(a) - Math.abs(b));
  return Math.round(byMs + (!altKey && Math.abs(nearest) * scale.pxPerMs <= SNAP_PX ? nearest : 0));
}

export const edgesOf = ({ sceneTimeMs, durationMs }: Line): [number, number] => [
  Math.round(sceneTimeMs),
  Math.round(sceneTimeMs) + durationMs,
];

/** How far an arrow key moves something, or 0 for any other key. */
export function stepOf({ key, shiftKey }: KeyboardEvent): number {
  return Math.round(({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0) * (shiftKey ? 10 : 1) * FRAME_MS);
}
