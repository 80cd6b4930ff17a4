import type { Scene } from './scene.js';
import { sceneDurationMs } from './timeline.js';

export interface SceneLength {
  ms: number;
  /** The game goes by the camera, or by the sections in GTA IV. With no camera, the longest animation tells. */
  source: 'CAMERA' | 'SECTIONS' | 'ANIMATION';
}

/** Null where none of the scene's files tells. */
export function sceneLength(scene: Scene): SceneLength | null {
  const ms = sceneDurationMs(scene);
  if (ms !== null) return { ms, source: scene.format === 'gta4' ? 'SECTIONS' : 'CAMERA' };
  const animations: { durationMs: number }[] = scene.ifp?.animations ?? scene.storiesAnimations ?? [];
  const longest = animations.reduce((most, { durationMs }) => Math.max(most, durationMs), 0);
  return longest > 0 ? { ms: longest, source: 'ANIMATION' } : null;
}
