import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import type { Db } from '../db/store.js';
import { archiveFormat } from './archive.js';
import { filesFormat } from './files.js';
import type { Export, ExportFormat, ExportOptions } from './format.js';
import { glbFormat } from './glb.js';
import { listFormat } from './list.js';
import { modFormat } from './mod.js';
import { soundFormat } from './sound.js';
import { sourceFormat } from './source.js';

/** By the name that `--as` takes. */
export const EXPORT_FORMATS = {
  files: filesFormat,
  img: archiveFormat,
  mod: modFormat,
  list: listFormat,
  source: sourceFormat,
  glb: glbFormat,
  sound: soundFormat,
} satisfies Record<string, ExportFormat>;

export type ExportForm = keyof typeof EXPORT_FORMATS;
export const EXPORT_FORMS = Object.keys(EXPORT_FORMATS) as ExportForm[];

export function exportFormatNamed(form: string): ExportFormat {
  if (Object.hasOwn(EXPORT_FORMATS, form)) return EXPORT_FORMATS[form as ExportForm];
  throw new InputError(
    'INVALID_VALUE',
    `"${form}" is not a form of export. Choose from: ${EXPORT_FORMS.join(', ')}.`,
  );
}

/** What an export would hold. Nothing is read from the outputs yet. */
export async function makeExport(
  db: Db,
  form: string,
  ids: readonly string[],
  options: ExportOptions,
): Promise<Export> {
  if (options.try && form !== 'mod') throw new InputError('CONFLICTING_OPTIONS', '--try goes with --as mod.');
  const made = await exportFormatNamed(form).export(db, ids, options);
  const [twice] = groupBy(made.outputs, ({ path }) => path.toLowerCase()).filter(([, own]) => own.length > 1);
  if (twice)
    throw new InputError(
      'NAME_TAKEN',
      `Two files of the mod would both be written as "${twice[0]}". Take one out with "cutscenes remove".`,
    );
  return made;
}
