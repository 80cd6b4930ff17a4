import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import type { Db } from '../database/store.js';
import { parseId } from '../ids.js';
import { requireStoredScene } from '../stored-scene.js';
import { exportArchive } from './archive.js';
import { exportFiles, exportLists } from './files.js';
import { exportMod } from './mod.js';
import type { Output } from '../../disk/output.js';

export const EXPORT_FORMS = ['files', 'img', 'mod', 'list'] as const;

export type ExportForm = (typeof EXPORT_FORMS)[number];

export interface Export {
  outputs: Output[];
  /** What may keep a mod from working, such as errors that its changed scenes still have. */
  diagnostics: Diagnostic[];
}

/** An archive or a mod is of a whole collection, which a scene's id names as well as any. */
async function soleCollectionOf(db: Db, ids: readonly string[]): Promise<string> {
  for (const id of ids) if (parseId(id).name !== '') await requireStoredScene(db, id);
  const [collection = '', ...others] = new Set(ids.map((id) => parseId(id).collection));
  if (others.length === 0) return collection;
  throw new InputError('AMBIGUOUS', 'An archive or a mod is made from one collection at a time.');
}

/** `ids` name scenes, animation files or collections. */
export async function exportAs(
  db: Db,
  form: ExportForm,
  ids: readonly string[],
  modName?: string,
): Promise<Export> {
  switch (form) {
    case 'files':
      return { outputs: await exportFiles(db, ids), diagnostics: [] };
    case 'list':
      return { outputs: await exportLists(db, ids), diagnostics: [] };
    case 'img':
      return { outputs: await exportArchive(db, await soleCollectionOf(db, ids)), diagnostics: [] };
    case 'mod':
      return exportMod(db, await soleCollectionOf(db, ids), modName);
  }
}
