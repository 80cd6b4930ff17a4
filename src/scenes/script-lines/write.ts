// From the changes of scenes to a patched script, and back.
import { InputError, InputErrors } from '../../core/input-error.js';
import type { ScriptChange } from '../../formats/scm/changes.js';
import { patchWaits } from '../../formats/scm/patch.js';
import type { Script } from '../../formats/scm/read.js';
import type { Wait } from '../../formats/scm/waits.js';
import { type Scene, withScript } from '../scene.js';
import { scriptOfWaits } from '../script.js';
import { unfitChangesOf, unwritableChangesOf } from './faults.js';
import { printsOf, waitsOf } from './lines.js';

/** `script` is what was read from `bytes`. Nothing is written over a value that a change was not made from. */
export function patchScript(bytes: Uint8Array, script: Script, scenes: readonly Scene[]): Uint8Array {
  const patched = new Uint8Array(bytes);
  const errors = scenes.flatMap((given) => {
    const found = script.waits?.get(given.name) ?? [];
    const scene = withScript(given, scriptOfWaits(found));
    const place = { file: `${scene.name}.lines` };
    const faults = [
      ...unfitChangesOf(scene).map(({ message }) => new InputError('SCRIPT_DIFFERS', message, place)),
      ...Array.from(
        unwritableChangesOf(scene),
        ({ message }) => new InputError('SCRIPT_CANNOT_HOLD', message, place),
      ),
    ];
    if (faults.length === 0) patchWaits(patched, found, waitsOf(scene));
    return faults;
  });
  if (errors.length > 0) throw new InputErrors(errors);
  return patched;
}

export function changesBetween(before: readonly Wait[], after: readonly Wait[]): ScriptChange[] {
  const valuesOf = (waits: readonly Wait[]): [ScriptChange['field'], (string | number)[]][] => [
    ['time', waits.map(({ timeMs }) => timeMs)],
    ['duration', printsOf(waits).map(({ durationMs }) => durationMs)],
    ['key', printsOf(waits).map(({ key }) => key)],
  ];
  const now = new Map(valuesOf(after));
  return valuesOf(before).flatMap(([field, values]) =>
    values.flatMap((from, index) => {
      const to = now.get(field)?.[index] ?? from;
      return to === from ? [] : [{ field, number: index + 1, from: String(from), to: String(to) }];
    }),
  );
}
