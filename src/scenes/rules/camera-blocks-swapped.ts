import type { CameraKey } from '../../formats/camera/document.js';
import type { Rule } from './rule.js';

function looksLikeFov(keys: CameraKey[]): boolean {
  const plausible = keys.filter(({ value }) => typeof value === 'number' && value >= 10 && value <= 150);
  return plausible.length > keys.length / 2;
}

/** The first block is the field of view and the second the roll, whatever the wiki says. */
export const cameraBlocksSwapped: Rule = {
  code: 'CAMERA_BLOCKS_SWAPPED',
  *check({ camera }) {
    if (!camera || looksLikeFov(camera.keys.fov) || !looksLikeFov(camera.keys.roll)) return;
    const message =
      'The first two blocks look swapped: the game reads the field of view first and the roll second, though the wiki says otherwise. It will show a tilted, extremely zoomed picture.';
    yield { severity: 'WARNING', message, role: 'dat', at: camera.blocks.fov?.rows[0]?.at };
  },
};
