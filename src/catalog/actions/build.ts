import { parseGame } from '../../core/collection-names.js';
import { isError, type Diagnostic } from '../../core/diagnostic.js';
import { InputError, InputErrors, locatingErrors } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { discover } from '../../disk/discover.js';
import { MANIFEST_NAME } from '../../formats/mod-source/manifest.js';
import { requireCollection } from '../contents/collections.js';
import type { ImportOptions } from '../import/import-run.js';
import { labelOf } from '../import/labels.js';
import { gameConflictsOf } from '../mods/game-conflicts.js';
import { exportTo, type ExportReport, type ExportRequest } from './export.js';
import { importPaths } from './import.js';
import { withScratchStore } from './open.js';

export interface BuildRequest
  extends Omit<ExportRequest, 'as'>, Pick<ImportOptions, 'key' | 'encoding' | 'onProgress'> {}

/** Turns a mod's source and a game's folder into an installable mod, in a catalog that is then thrown away. */
export async function buildMod(
  sourceFolder: string,
  gameFolder: string,
  request: BuildRequest,
): Promise<ExportReport> {
  const { key, encoding, onProgress } = request;
  const { modFolders, diagnostics } = discover([sourceFolder]);
  const label = modFolders[0] && labelOf(modFolders[0]);
  if (!label) {
    const message = `It has no ${MANIFEST_NAME}, so it is not a mod's source. To write one, run "cutscenes export MOD --as source".`;
    throw errorsOf(diagnostics) ?? new InputError('BAD_MANIFEST', message, { file: sourceFolder });
  }
  const { gameCollection } = locatingErrors({ file: label.source.label }, () =>
    parseGame(label.manifest.game),
  );

  return withScratchStore(async (store) => {
    const game = await importPaths(store, [gameFolder], { key, onProgress });
    if (!game.collections.includes(gameCollection)) {
      const faults = game.diagnostics.filter(isError).map(({ message }) => message);
      throw new InputError(
        'WRONG_GAME',
        [
          `The mod is for "${gameCollection}", and this folder does not hold that game.`,
          ...faults.slice(0, 3),
        ].join(' '),
        { file: gameFolder },
      );
    }
    const source = await importPaths(store, [sourceFolder], { into: 'mod', encoding });
    if (source.collections.length === 0) throw errorsOf(source.diagnostics) as InputError;
    const conflicts = gameConflictsOf(store.reader, requireCollection(store.reader, 'mod'));
    if (conflicts.length > 0) {
      const where = shortened(
        conflicts.map(({ id }) => id),
        3,
      ).join('; ');
      const message = `This game differs from the one that the mod was made on, in places that the mod changes too (${where}). Import the game and the mod first.`;
      throw new InputError('GAME_CONFLICT', message, { file: gameFolder });
    }
    const built = await exportTo(store, ['mod'], {
      ...request,
      as: 'mod',
      name: request.name ?? label.manifest.name,
    });
    const leftOut = source.diagnostics.filter(({ code }) => code === 'NOT_PART_OF_MOD');
    return { ...built, diagnostics: [...leftOut, ...built.diagnostics] };
  });
}

function errorsOf(diagnostics: readonly Diagnostic[]): InputError | undefined {
  const errors = diagnostics
    .filter(isError)
    .map(({ code, message, file, line }) => new InputError(code, message, { file, line }));
  return errors.length > 1 ? new InputErrors(errors) : errors[0];
}
