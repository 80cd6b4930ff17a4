import { InputError, locatingErrors } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { isWorkbook, readWorkbook } from '../table/read-workbook.js';
import { decodeText } from '../text/decode.js';
import type { OpenedFile } from './headed-rows.js';

/** Opens a workbook, a CSV or a subtitle file. `encoding` is for text that is not Unicode. */
export async function openSheet(
  { name: file, bytes }: { name: string; bytes: Uint8Array },
  encoding?: string | null,
): Promise<OpenedFile> {
  try {
    if (/\.[fg]xt$/i.test(file))
      throw new InputError(
        'UNKNOWN_FORMAT',
        "It is a game's text file, and not a sheet. Add it to the mod's files instead.",
      );
    refuseOversize(bytes.length, LIMITS.textBytes, 'a sheet or subtitle file');
    return { file, content: isWorkbook(bytes) ? await readWorkbook(bytes) : decodeText(bytes, encoding) };
  } catch (error) {
    return locatingErrors({ file }, () => {
      throw error;
    });
  }
}
