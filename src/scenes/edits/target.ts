import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import type { CameraDocument } from '../../formats/camera/document.js';
import type { Part, Section } from '../../formats/gta4-cut/document.js';
import type { Scope } from '../../formats/records/scope.js';
import { type ClassicScene, type Gta4Scene, hasReadOnlyCut, type Scene } from '../scene.js';

/** GraphQL gives a left-out argument as either. */
export type Maybe<T> = T | null | undefined;

export interface InPart {
  part?: Maybe<number>;
}

export interface InSection extends InPart {
  section?: Maybe<number>;
}

export interface RecordRef extends InPart {
  index: number;
}

export type WithCut<S extends Scene> = S & { cut: NonNullable<S['cut']> };

/** The item at `index`, which may be left out only where there is just one. */
export function pick<T>(items: readonly T[], index: Maybe<number>, noun: string, field = noun): T {
  const valid =
    items.length === 0
      ? 'there is none'
      : `choose from 0 to ${items.length - 1}${noun === 'part' ? ' (edits count parts from 0)' : ''}`;
  if (index == null && items.length > 1) {
    throw new InputError('AMBIGUOUS', `Say which ${noun}: ${valid}.`, { field: [field] });
  }
  const item = items[index ?? 0];
  if (item === undefined) {
    throw new InputError('NOT_FOUND', `There is no ${noun} ${index ?? 0}: ${valid}.`, { field: [field] });
  }
  return item;
}

export function notForGame(scene: Scene, what: string): InputError {
  return new InputError('WRONG_GAME', `A ${GAMES[scene.game].title} scene has no ${what}.`);
}

export function requireCut<S extends Scene>(scene: S): asserts scene is WithCut<S> {
  if (scene.cut) return;
  if (hasReadOnlyCut(scene))
    throw new InputError(
      'CANNOT_WRITE',
      `${scene.name}.cut could not be read, so it is kept as it is and cannot be edited.`,
    );
  const scripted = !GAMES[scene.game].cut;
  const reason = scripted
    ? "In this game the mission script sets a scene's offset and cast. Only a script's subtitles can be changed here, so change main.scm in a script editor, and import it again."
    : 'Import it first.';
  throw new InputError('FILE_MISSING', `"${scene.name}" has no .cut file. ${reason}`);
}

export function requireClassic(scene: Scene, what: string): asserts scene is WithCut<ClassicScene> {
  if (scene.format === 'gta4') throw notForGame(scene, what);
  requireCut(scene);
}

export function requireGta4(scene: Scene, what: string): asserts scene is WithCut<Gta4Scene> {
  if (scene.format !== 'gta4') throw notForGame(scene, what);
  requireCut(scene);
}

export function cameraOf(scene: Scene): CameraDocument {
  if (scene.format === 'gta4') throw notForGame(scene, 'camera file');
  if (scene.camera) return scene.camera;
  const message = `"${scene.name}" has no camera file. Import it, or set all four of its tracks at once.`;
  throw new InputError('FILE_MISSING', message);
}

export function partOf(scene: WithCut<Gta4Scene>, { part }: InPart): Part {
  return pick(scene.cut.parts, part, 'part');
}

export function sectionOf(scene: WithCut<Gta4Scene>, place: InSection): Section {
  return pick(partOf(scene, place).sections, place.section, 'section');
}

/** A part of either game. A classic scene is the single part 0. */
export function partScope(scene: Scene, { part }: InPart): Scope {
  requireCut(scene);
  return pick<Scope>(scene.format === 'gta4' ? scene.cut.parts : [scene.cut], part, 'part');
}

/** A section of either game. A classic scene is the single section 0. */
export function sectionScope(scene: Scene, place: InSection): Scope {
  requireCut(scene);
  return scene.format === 'gta4'
    ? sectionOf(scene, place)
    : pick([partScope(scene, place)], place.section, 'section');
}

/** The arguments that were given, for merging over a row's values. */
export function given<T extends object>(input: T): { [Key in keyof T]?: NonNullable<T[Key]> } {
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value != null)) as {
    [Key in keyof T]?: NonNullable<T[Key]>;
  };
}
