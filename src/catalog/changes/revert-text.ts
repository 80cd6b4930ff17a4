import { InputError } from '../../core/input-error.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { addRevision, findAsset, loadFiles, requirePastRevision, requireRevision } from '../assets.js';
import { requireCollection } from '../collections.js';
import type { Store } from '../database/store.js';
import { forgetImports } from '../import/import-run.js';
import { markGameStale, refreshIndex } from '../indexing/refresh.js';

export interface TextRevert {
  collection: string;
  language: string;
  toRevision: number;
  expectedRevision?: number | null;
}

export interface RevertedText {
  revision: number;
  /** None where a mod has gone back to its game's text. */
  files: SceneFile[];
}

export async function revertText(store: Store, input: TextRevert): Promise<RevertedText> {
  const reverted = await store.write(async (tx) => {
    const { toRevision } = input;
    const language = input.language.toLowerCase();
    const { name, game, base } = await requireCollection(tx, input.collection);
    const asset = findAsset(tx, name, 'GXT', language);
    if (!asset || !game)
      throw new InputError('NOT_FOUND', `"${name}" has no ${language}.gxt of its own.`, {
        field: ['language'],
      });
    requireRevision(asset.revision, input.expectedRevision);
    if (toRevision !== 0 || !base) requirePastRevision(asset, toRevision, 'toRevision');

    const files = loadFiles(tx, asset, toRevision);
    const changes = [`${language}.gxt ${files.length > 0 ? 'changed' : 'removed'}`];
    const { revision } = addRevision(tx, asset, { files, summary: `textRevert to ${toRevision}`, changes });
    if (files.length === 0) forgetImports(tx, name, [`${language}.gxt`]);
    markGameStale(tx, game);
    return { revision, files };
  });
  await refreshIndex(store);
  return reverted;
}
