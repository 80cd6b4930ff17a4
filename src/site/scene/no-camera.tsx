import type { VNode } from 'preact';
import { isClassic } from '../../core/game.js';
import type { Scene } from './query.js';

function reasonFor({ game, name, files }: Scene): string {
  const has = (extension: string): boolean =>
    files.some((file) => file.name.toLowerCase().includes(extension));
  if (!isClassic(game))
    return "GTA IV keeps a scene's camera in its .wad files, and none of them has been read.";
  if (has('.dat')) return 'Its .dat file holds no shot that can be drawn. The diagnostics below say why.';
  return has('.cam')
    ? 'Of a .cam file, only the length is read.'
    : `Its camera is in ${name}.dat, which has not been imported.`;
}

export function NoCamera({ scene }: { scene: Scene }): VNode | null {
  if (scene.files.length === 0) return null;
  return (
    <p class="notice">
      <span class="badge">no camera plot</span> {reasonFor(scene)}
    </p>
  );
}
