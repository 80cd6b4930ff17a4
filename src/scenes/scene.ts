import { type Game, GAMES } from '../core/game.js';
import { InputError, locatingErrors } from '../core/input-error.js';
import type { CameraDocument } from '../formats/camera/document.js';
import { readCamera } from '../formats/camera/read.js';
import { type ClassicCut, readClassicCut } from '../formats/classic-cut/read.js';
import type { Gta4Cut } from '../formats/gta4-cut/document.js';
import { readGta4Cut } from '../formats/gta4-cut/read.js';
import type { IfpPackage } from '../formats/ifp/package.js';
import { readIfp } from '../formats/ifp/read.js';
import { readScriptChanges, type ScriptChange } from '../formats/scm/changes.js';
import { readAnim, type StoriesAnimation } from '../formats/stories/animations.js';
import { readCamDurationMs } from '../formats/stories/camera.js';
import { readStoriesCut } from '../formats/stories/cut.js';
import { applyPatches, type LinePatch } from '../formats/text/patch.js';
import { bySceneRole, roleOf, type SceneFile, type SceneRole } from './scene-file.js';
import type { SceneScript } from './script.js';

interface SceneFiles {
  name: string;
  game: Game;
  files: SceneFile[];
  /** What its collection's scripts say of it, where that has been looked up. */
  script?: SceneScript;
}

export interface ClassicScene extends SceneFiles {
  format: 'classic';
  cut?: ClassicCut;
  camera?: CameraDocument;
  ifp?: IfpPackage;
  /** From a `.cam` and a `.anim`. Null where the file does not fit their supposed layout. */
  storiesCameraMs?: number | null;
  storiesAnimations?: StoriesAnimation[] | null;
  /** From a `.lines`. */
  scriptChanges?: ScriptChange[];
}

export interface Gta4Scene extends SceneFiles {
  format: 'gta4';
  cut?: Gta4Cut;
  camera?: undefined;
  ifp?: undefined;
  storiesCameraMs?: undefined;
  storiesAnimations?: undefined;
  scriptChanges?: undefined;
}

/** A scene's files, and the documents read from them. Edits give a new scene and leave the old one be. */
export type Scene = ClassicScene | Gta4Scene;

export function openScene(name: string, game: Game, files: readonly SceneFile[]): Scene {
  return files.reduce<Scene>(withFile, { name, game, format: GAMES[game].sceneFormat, files: [] });
}

export function fileOf(scene: Scene, role: SceneRole): SceneFile | undefined {
  return scene.files.find((file) => roleOf(file) === role);
}

function readDocument(
  scene: Scene,
  { slot, bytes }: SceneFile,
): Partial<
  Pick<Scene, 'cut' | 'camera' | 'ifp' | 'storiesCameraMs' | 'storiesAnimations' | 'scriptChanges'>
> {
  const role = roleOf({ slot });
  if (scene.format === 'gta4') return role === 'cut' ? { cut: readGta4Cut(bytes) } : {};
  if (role === 'cut' && GAMES[scene.game].cut?.dialect === 'stories')
    return { cut: readStoriesCut(bytes, scene.game) ?? undefined };
  if (role === 'cut') return { cut: readClassicCut(bytes) };
  if (role === 'lines') return { scriptChanges: readScriptChanges(bytes) };
  if (role === 'cam') return { storiesCameraMs: readCamDurationMs(bytes) };
  if (role === 'anim') return { storiesAnimations: readAnim(bytes) };
  if (role === 'dat') return { camera: readCamera(bytes, GAMES[scene.game].cameraDialect) };
  return role === 'ifp' ? { ifp: readIfp(bytes) } : {};
}

type Documents = ReturnType<typeof readDocument>;

// A file is opened by several steps of one action, and read once.
const documents = new WeakMap<Uint8Array, { reading: string; read: Documents }>();

function documentsOf(scene: Scene, file: SceneFile): Documents {
  const reading = `${scene.game} ${roleOf(file)}`;
  const known = documents.get(file.bytes);
  if (known?.reading === reading) return known.read;
  const read = locatingErrors({ file: file.name }, () => readDocument(scene, file));
  documents.set(file.bytes, { reading, read });
  return read;
}

/** Every change passes through here, so a document is always what its bytes say. */
export function withFile<S extends Scene>(scene: S, file: SceneFile): S {
  const files = [...scene.files.filter(({ slot }) => slot !== file.slot), file].sort(bySceneRole);
  return { ...scene, files, ...documentsOf(scene, file) };
}

export function hasReadOnlyCut(scene: Scene): boolean {
  return (
    scene.format !== 'gta4' &&
    fileOf(scene, 'cut') !== undefined &&
    (!scene.cut || scene.cut.isReadOnly === true)
  );
}

export function withBytes<S extends Scene>(scene: S, role: SceneRole, bytes: Uint8Array): S {
  const slot = `${scene.name}.${role}`;
  if (role === 'cut' && hasReadOnlyCut(scene))
    throw new InputError(
      'CANNOT_WRITE',
      `${slot} cannot be edited: no real file has confirmed its format, so it can only be read.`,
    );
  return withFile(scene, { name: slot, slot, ...fileOf(scene, role), bytes });
}

export function patchCut<S extends Scene>(scene: S, patches: readonly LinePatch[]): S {
  if (!scene.cut || patches.length === 0) return scene;
  return withBytes(scene, 'cut', applyPatches(scene.cut.file, patches));
}

export function withScript<S extends Scene>(scene: S, script: SceneScript | undefined): S {
  return script || scene.script ? { ...scene, script } : scene;
}
