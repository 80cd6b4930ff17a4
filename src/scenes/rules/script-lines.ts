import { isPrint } from '../../formats/scm/waits.js';
import { unfitChangesOf, unwritableChangesOf } from '../script-lines/faults.js';
import { waitsOf } from '../script-lines/lines.js';
import { sceneDurationMs } from '../timeline.js';
import type { Rule } from './rule.js';

/** A changed line keeps its place in the script's order, and its numbers fit there. */
export const scriptCannotHold: Rule = {
  code: 'SCRIPT_CANNOT_HOLD',
  check: (scene) =>
    Array.from(unwritableChangesOf(scene), (fault) => ({ ...fault, severity: 'ERROR', role: 'lines' })),
};

/** The script has the values that a scene's changes were made from. */
export const scriptDiffers: Rule = {
  code: 'SCRIPT_DIFFERS',
  check: (scene) =>
    (scene.script ? unfitChangesOf(scene) : []).map((fault) => ({
      ...fault,
      severity: 'ERROR',
      role: 'lines',
    })),
};

/** The script waits for no time after the camera's end. */
export const scriptWaitsPastEnd: Rule = {
  code: 'SCRIPT_WAITS_PAST_END',
  inStockScenes: true,
  *check(scene) {
    const endMs = Math.ceil(sceneDurationMs(scene) ?? Infinity);
    const last = waitsOf(scene).findLast(({ timeMs }) => timeMs > endMs);
    if (!last) return;
    const message = `The mission script waits until ${last.timeMs} ms, and the camera ends at ${endMs} ms. Skipping the scene may hold the mission up.`;
    yield { severity: 'WARNING', role: 'dat', message };
  },
};

/** An edit moves only waits that show a line. */
export const scriptStepMoved: Rule = {
  code: 'SCRIPT_STEP_MOVED',
  editsOnly: true,
  *check(scene) {
    const isMoved = waitsOf(scene).some(
      ({ timeMs, steps }, at) => !steps.some(isPrint) && timeMs !== scene.script?.waits[at]?.timeMs,
    );
    const message =
      'This moves a step of the script that shows no line. Whatever else the script does at that moment, such as the closing fade, moves too.';
    if (isMoved) yield { severity: 'WARNING', role: 'lines', message };
  },
};
