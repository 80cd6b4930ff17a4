import { GAMES } from '../../core/game.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { renameIfpAnimation } from '../../formats/ifp/edit.js';
import { packedAnimationsOf, packIfp } from '../../formats/ifp/splice.js';
import { sameName } from '../records.js';
import { fileOf, type Scene, withBytes } from '../scene.js';
import { type Maybe, notForGame } from './target.js';

export interface AnimationCopy {
  /** The id of the scene that has it. */
  from: string;
  animation: string;
  /** Its name here. */
  as?: Maybe<string>;
  replace?: Maybe<boolean>;
  /** The scene that `from` names, which only the catalog can find. */
  source?: Scene;
}

/** Copies an animation into the scene's IFP, making one if there is none. */
export function animationCopy(scene: Scene, { from, animation, as, replace, source }: AnimationCopy): Scene {
  if (scene.format === 'gta4') throw notForGame(scene, 'IFP');
  const theirs = source && fileOf(source, 'ifp');
  if (!theirs || !source.ifp)
    throw new InputError('FILE_MISSING', `"${from}" has no IFP.`, { field: ['from'] });
  const offered = packedAnimationsOf(theirs.bytes, source.ifp);
  const found = offered.find(({ name }) => sameName(name, animation));
  if (!found) {
    const names =
      shortened(
        offered.map(({ name }) => name),
        60,
      ).join(', ') || 'none';
    throw new InputError(
      'NOT_FOUND',
      `"${from}" has no animation "${animation}". Its animations are: ${names}.`,
      { field: ['animation'] },
    );
  }
  const renamed = (name: string): Uint8Array =>
    renameIfpAnimation(packIfp(found.format, 'alone', [found]), 0, name);
  const [copy = found] = as ? packedAnimationsOf(locatingErrors({ field: ['as'] }, () => renamed(as))) : [];

  const own = fileOf(scene, 'ifp');
  const held = own ? packedAnimationsOf(own.bytes, scene.ifp) : [];
  const taken = held.findIndex(({ name }) => sameName(name, copy.name));
  if (taken >= 0 && !replace)
    throw new InputError(
      'NAME_TAKEN',
      `The scene already has an animation "${copy.name}". Give the copy another name, or choose to replace that one.`,
      { field: ['as'] },
    );
  // Only San Andreas reads the later formats.
  const format = scene.ifp?.format ?? (GAMES[scene.game].ifpLoading === 'package' ? found.format : 'ANPK');
  return withBytes(
    scene,
    'ifp',
    packIfp(format, scene.ifp?.name ?? scene.name, taken < 0 ? [...held, copy] : held.with(taken, copy)),
  );
}
