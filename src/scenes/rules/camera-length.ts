import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOf } from '../../formats/records/scope.js';
import { playedWads } from '../played-wads.js';
import { FRAME_MS } from '../timeline.js';
import type { Rule } from './rule.js';

/** A section's DURATION is, to the frame, that of the camera in its `.wad`. */
export const cameraLength: Rule = {
  code: 'CAMERA_LENGTH',
  *check(scene, context) {
    for (const { section, fileName, camera } of playedWads(scene, context)) {
      const row = rowsOf(section, GTA4.duration).at(-1);
      if (!row || !camera || Math.round(row.values.ms / FRAME_MS) + 1 === camera.frameCount) continue;
      const cameraMs = Math.round((camera.frameCount - 1) * FRAME_MS);
      const message = `DURATION is ${Math.round(row.values.ms)} ms, but the camera in ${fileName} runs for ${cameraMs} ms.`;
      yield { severity: 'WARNING', message, role: 'cut', at: row.at, about: fileName };
    }
  },
};
