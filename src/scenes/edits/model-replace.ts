import { InputError, locatingErrors } from '../../core/input-error.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { name } from '../../formats/records/fields.js';
import { updateRow } from '../../formats/records/row-patches.js';
import { castOf } from '../cast.js';
import { rowsOfKind, sameName } from '../records.js';
import { patchCut, type Scene } from '../scene.js';
import { requireCut } from './target.js';

export interface Replacement {
  from: string;
  to: string;
}

/** Casts another model in every role of one. The animations stay. */
export function modelReplace(scene: Scene, { from, to }: Replacement): Scene {
  requireCut(scene);
  locatingErrors({ field: ['to'] }, () => name.print(to));
  const rows = [...rowsOfKind(scene, CLASSIC.model), ...rowsOfKind(scene, GTA4.models)].filter((row) =>
    sameName(row.values.model, from),
  );
  if (rows.length === 0) {
    const models = [...new Set(castOf(scene).map((member) => member.model))].join(', ') || 'none';
    throw new InputError('NOT_FOUND', `The scene does not use "${from}". Its models are: ${models}.`, {
      field: ['from'],
    });
  }
  return patchCut(
    scene,
    rows.flatMap((row) => updateRow(scene.cut.file, row.kind, row, { model: to })),
  );
}
