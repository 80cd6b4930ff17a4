import { printScriptChanges, type ScriptChange, subjectOf } from '../../formats/scm/changes.js';
import type { SceneFile } from '../scene-file.js';
import type { Scene } from '../scene.js';
import { mapThree, type Merger, type Three } from '../merge/three-way.js';
import { subjectInScript } from './faults.js';
import { fitsScript, scriptValueOf, withScriptChanges } from './lines.js';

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

/** A change is in conflict with a script that has another value than it was made from. The script is side B. */
export function settleWithScript(merger: Merger, scene: Scene): Scene {
  const changes = scene.scriptChanges ?? [];
  if (!scene.script || changes.every((change) => fitsScript(scene, change))) return scene;
  merger.within = scene.name;
  const settled = changes.flatMap((change) => {
    if (fitsScript(scene, change)) return [change];
    const from = scriptValueOf(scene, change);
    const shown = (value: string): string => (change.field === 'key' ? value : `${value} ms`);
    const side = merger.conflict(subjectInScript(scene, change), {
      base: shown(change.from),
      a:
        from === undefined
          ? `${shown(change.to)}, which the script no longer has a place for`
          : shown(change.to),
      b: from === undefined ? null : shown(from),
    });
    return side === 'a' && from !== undefined ? [{ ...change, from }] : [];
  });
  return withScriptChanges(scene, settled);
}
