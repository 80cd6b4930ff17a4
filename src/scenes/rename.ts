import { InputError, locatingErrors } from '../core/input-error.js';
import { renameIfpPackage } from '../formats/ifp/edit.js';
import { roleOf } from './scene-file.js';
import { openScene, type Scene } from './scene.js';

// With its extension, a name has to fit an archive entry of 23 characters.
const SCENE_NAME = /^\w[\w@-]{0,18}$/;

/** A name for a new scene, in lower case. Shorter limits of a game are its rules' business. */
export function requireSceneName(name: string): string {
  if (SCENE_NAME.test(name)) return name.toLowerCase();
  const message = `${JSON.stringify(name.slice(0, 60))} cannot name a scene: use up to 19 letters, digits, _, - and @.`;
  throw new InputError('INVALID_VALUE', message, { field: ['name'] });
}

/** Renames the files, and the package inside the IFP, which the game fetches by the scene's name. */
export function renameScene(scene: Scene, wanted: string): Scene {
  if (wanted.toLowerCase() === scene.name) return scene;
  const name = requireSceneName(wanted);
  // The script shows its lines in the scene of the old name.
  const files = scene.files
    .filter((file) => roleOf(file) !== 'lines')
    .map((file) => {
      const slot = name + file.slot.slice(scene.name.length);
      const bytes =
        roleOf(file) === 'ifp'
          ? locatingErrors({ field: ['name'] }, () => renameIfpPackage(file.bytes, name))
          : file.bytes;
      return { name: slot, slot, bytes };
    });
  return openScene(name, scene.game, files);
}
