import { printScriptChanges, type ScriptChange, subjectOf } from '../../formats/scm/changes.js';
import type { SceneFile } from '../scene-file.js';
import type { Scene } from '../scene.js';
import { mapThree, type Merger, type Three } from '../merge/three-way.js';

/** Row by row. A side with no file changes nothing in the script. */
export function mergeScriptChanges(
  merger: Merger,
  scenes: Three<Scene>,
  slot: string,
): SceneFile | undefined {
  const rows = mapThree(
    scenes,
    ({ scriptChanges = [] }) => new Map(scriptChanges.map((change) => [subjectOf(change), change])),
  );
  const merged = [...new Set([...rows.a.keys(), ...rows.b.keys()])].flatMap(
    (subject) =>
      merger.settle<ScriptChange>(
        subject,
        mapThree(rows, (side) => side.get(subject)),
        ({ to }) => to,
      ) ?? [],
  );
  return merged.length > 0 ? { name: slot, slot, bytes: printScriptChanges(merged) } : undefined;
}
