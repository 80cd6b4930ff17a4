import { join } from 'node:path';
import { isError } from '../core/diagnostic.js';
import { InputError, locatingErrors } from '../core/input-error.js';
import { MANIFEST_NAME } from '../formats/mod-source/manifest.js';
import { parseGame } from './contents/collection-names.js';
import { type ExportReport, type ExportRequest, exportTo } from './export/export.js';
import { importPaths } from './import/import-files.js';
import type { ImportOptions } from './import/import.js';
import { storeModSource } from './import/mod-source.js';
import { readModSource } from './import/read-mod-source.js';
import { withScratchStore } from './open.js';

export interface BuildRequest
  extends Omit<ExportRequest, 'as'>, Pick<ImportOptions, 'key' | 'encoding' | 'onProgress'> {}

/** Turns a mod's source and a game's folder into an installable mod, in a catalog that is then thrown away. */
export function buildMod(
  sourceFolder: string,
  gameFolder: string,
  request: BuildRequest,
): Promise<ExportReport> {
  const source = readModSource(sourceFolder, request.encoding);
  const { gameCollection } = locatingErrors({ file: join(sourceFolder, MANIFEST_NAME) }, () =>
    parseGame(source.manifest.game),
  );
  return withScratchStore(async (store) => {
    const game = await importPaths(store, [gameFolder], { key: request.key, onProgress: request.onProgress });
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
    await storeModSource(store, source, { into: 'mod' });
    const built = await exportTo(store, ['mod'], {
      ...request,
      as: 'mod',
      name: request.name ?? source.manifest.name,
    });
    return { ...built, diagnostics: [...source.warnings, ...built.diagnostics] };
  });
}
