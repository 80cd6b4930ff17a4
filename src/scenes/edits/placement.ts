import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import type { Vec3 } from '../../formats/records/fields.js';
import { fieldsOf, type Values } from '../../formats/records/record-kind.js';
import { setSingle, updateRow } from '../../formats/records/row-patches.js';
import { combine } from '../camera/values.js';
import { castOf } from '../cast.js';
import { allRows, rowsOfKind, type PlacedRow } from '../records.js';
import { patchCut, type Scene } from '../scene.js';
import { requireCut, sectionScope, type InSection } from './target.js';

export function offsetSet(scene: Scene, input: InSection & { to: Vec3 }): Scene {
  requireCut(scene);
  const kind = scene.format === 'gta4' ? GTA4.offset : CLASSIC.info;
  return patchCut(scene, setSingle(scene.cut.file, sectionScope(scene, input), kind, { position: input.to }));
}

function worldFields({ kind, values }: PlacedRow, castSize: number): string[] {
  // A particle effect with no parent stands in the world, and the offset is not added to it.
  const object = Number(values.object);
  if (kind === CLASSIC.peffect) return object < 1 || object > castSize ? ['position'] : [];
  return fieldsOf(kind).flatMap(([name, field]) => (field.inWorld ? [name] : []));
}

/** Moves the offsets, and with them every row whose position is in the world. */
export function move(
  scene: Scene,
  { by, leaveRemovals }: { by: Vec3; leaveRemovals?: boolean | null },
): Scene {
  requireCut(scene);
  const castSize = castOf(scene).length;
  const patches = allRows(scene).flatMap((row) => {
    if (leaveRemovals && row.kind === CLASSIC.remove) return [];
    const changes: Values = {};
    for (const name of worldFields(row, castSize)) {
      changes[name] = combine([row.values[name] as Vec3, by], (position, step) => position + step);
    }
    return updateRow(scene.cut.file, row.kind, row, changes);
  });
  const moved = patchCut(scene, patches);
  const standsAtOrigin = scene.format !== 'gta4' && rowsOfKind(scene, CLASSIC.info).length === 0;
  return standsAtOrigin ? offsetSet(moved, { to: by }) : moved;
}
