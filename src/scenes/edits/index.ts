import { InputError, locatingErrors } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { changedFiles } from '../compare/compare-scenes.js';
import type { Scene } from '../scene.js';
import { refuseUnwritable } from '../script-lines/faults.js';
import { animationCopy } from './animation-copy.js';
import { animationRename } from './animation-rename.js';
import { cameraKeyAdd, cameraKeyRemove, cameraKeyUpdate, cameraSet } from './camera-keys.js';
import { castAdd } from './cast-add.js';
import { castRemove } from './cast-remove.js';
import { castUpdate } from './cast-update.js';
import { flagAdd, flagRemove, flagsSet } from './flags-set.js';
import { modelReplace } from './model-replace.js';
import { normalize } from './normalize.js';
import { partAdd, partRemove, partUpdate } from './parts.js';
import { move, offsetSet } from './placement.js';
import { retime } from './retime.js';
import { sectionAdd, sectionRemove, sectionUpdate } from './sections.js';
import { extraColourSet, LIST_EDITS } from './set-lists.js';
import { cutMove, shotJoin, shotSplit, shotViewSet } from './shots.js';
import {
  subtitleAdd,
  type SubtitleRef,
  subtitleRemove,
  subtitlesShift,
  subtitleUpdate,
} from './subtitles.js';
import type { Maybe } from './target.js';
import { unknownBlockSet, unknownFlagsSet } from './unknown-records.js';

const EDITS = {
  subtitleAdd,
  subtitleUpdate,
  subtitleRemove,
  subtitleRemoveByKey: (scene: Scene, { key, ...ref }: Omit<SubtitleRef, 'index'> & { key: string }): Scene =>
    subtitleRemove(scene, { ...ref, ofKey: key }),
  subtitlesShift,
  castAdd,
  castUpdate,
  castRemove,
  modelReplace,
  animationRename,
  animationCopy,
  offsetSet,
  move,
  extraColourSet,
  flagsSet,
  flagAdd,
  flagRemove,
  cutMove,
  shotSplit,
  shotJoin,
  shotViewSet,
  cameraKeyAdd,
  cameraKeyUpdate,
  cameraKeyRemove,
  cameraSet,
  retime,
  partAdd,
  partUpdate,
  partRemove,
  sectionAdd,
  sectionUpdate,
  sectionRemove,
  ...LIST_EDITS,
  unknownBlockSet,
  unknownFlagsSet,
  normalize: (scene: Scene, wanted: boolean): Scene => (wanted ? normalize(scene) : scene),
};

export type EditName = keyof typeof EDITS;
type EditInputs = { [Name in EditName]: Parameters<(typeof EDITS)[Name]>[1] };

/** Exactly one edit, under its name. */
export type SceneEdit = { [Name in EditName]?: Maybe<EditInputs[Name]> };

export function nameOfEdit(edit: SceneEdit): EditName {
  const [name, ...others] = (Object.keys(EDITS) as EditName[]).filter((known) => edit[known] != null);
  if (name && others.length === 0) return name;
  throw new InputError('INVALID_VALUE', 'Each item of the list must hold exactly one edit.');
}

function applyEdit<Name extends EditName>(scene: Scene, name: Name, input: EditInputs[Name]): Scene {
  const edits: { [Key in EditName]: (scene: Scene, input: EditInputs[Key]) => Scene } = EDITS;
  return edits[name](scene, input);
}

/** Applies edits in order, each to the result of the one before. */
export function applyEdits(
  scene: Scene,
  edits: readonly SceneEdit[],
  onIdle?: (index: number, name: EditName) => void,
): Scene {
  if (edits.length > LIMITS.editsPerCall) {
    const message = `That is ${edits.length} edits; the limit is ${LIMITS.editsPerCall} a call.`;
    throw new InputError('TOO_MANY_EDITS', message, { field: ['edits'] });
  }
  const result = edits.reduce((edited, edit, index) => {
    const name = nameOfEdit(edit);
    const input = edit[name] as EditInputs[EditName];
    const next = locatingErrors({ field: ['edits', String(index), name] }, () =>
      applyEdit(edited, name, input),
    );
    if (onIdle && changedFiles(edited, next).length === 0) onIdle(index, name);
    return next;
  }, scene);
  // Lines may pass each other on the way, as long as they end up in order.
  locatingErrors({ field: ['edits'] }, () => refuseUnwritable(scene, result));
  return result;
}
