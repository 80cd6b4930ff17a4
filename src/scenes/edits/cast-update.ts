import { InputError, locatingErrors } from '../../core/input-error.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { name } from '../../formats/records/fields.js';
import { updateRow } from '../../formats/records/row-patches.js';
import { clipIn, clipNumbersIn } from '../clip-names.js';
import { rowsOfKind } from '../records.js';
import { patchCut, type Scene } from '../scene.js';
import { castMemberAt } from './cast-member.js';
import {
  given,
  notForGame,
  partOf,
  requireCut,
  sectionOf,
  type InSection,
  type Maybe,
  type RecordRef,
} from './target.js';

export interface CastUpdate extends RecordRef, InSection {
  model?: Maybe<string>;
  animations?: Maybe<string[]>;
  /** Null takes the face away. */
  faceAnimation?: Maybe<string>;
}

/** In GTA IV, clips change in `section` as given or, without it, in every section with that section's suffix. */
export function castUpdate(scene: Scene, input: CastUpdate): Scene {
  requireCut(scene);
  const { model, animations, faceAnimation, section } = input;
  const { lines } = castMemberAt(scene, input);
  const { file } = scene.cut;

  if (scene.format !== 'gta4') {
    if (faceAnimation) throw notForGame(scene, 'face animations in its .cut');
    const rows = rowsOfKind(scene, CLASSIC.model).filter((row) => lines.includes(row.at));
    return patchCut(
      scene,
      rows.flatMap((row) => updateRow(file, CLASSIC.model, row, given({ model, animations }))),
    );
  }

  if (animations && animations.length !== 1) {
    throw new InputError('INVALID_VALUE', 'A GTA IV cast member plays one animation.', {
      field: ['animations'],
    });
  }
  const [animation] = locatingErrors(
    { field: ['animations'] },
    () => animations?.flatMap((clip) => name.print(clip)) ?? [],
  );
  if (section != null) sectionOf(scene, input);
  const numbers = clipNumbersIn(partOf(scene, input));
  const patches = rowsOfKind(scene, GTA4.models)
    .filter((row) => lines.includes(row.at))
    .flatMap((row) => {
      const clip = (stem: Maybe<string>): string | undefined => {
        if (!stem) return undefined;
        if (section == null) return clipIn(numbers[row.section ?? 0] ?? 0, stem);
        return section === row.section ? stem : undefined;
      };
      const changes = given({ model, animation: clip(animation), faceAnimation: clip(faceAnimation) });
      const losesFace = faceAnimation === null && (section ?? row.section) === row.section;
      return updateRow(
        file,
        GTA4.models,
        row,
        losesFace ? { ...changes, faceAnimation: null, extra: null } : changes,
      );
    });
  return patchCut(scene, patches);
}
