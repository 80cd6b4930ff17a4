import { requireCollection } from '../contents/collections.js';
import { parseId } from '../contents/ids.js';
import { explainFault } from '../db/faults.js';
import type { Store } from '../db/store.js';
import { isWorthRemembering, rememberWritten, type WrittenSheet } from '../import/sheets/memory.js';

/** Notes where sheets were saved. A catalog that cannot be written notes nothing, and asks when they come back. */
export async function rememberSheets(
  store: Store,
  id: string,
  sheets: readonly WrittenSheet[],
): Promise<void> {
  const { name } = requireCollection(store.reader, parseId(id).collection);
  const worthy = sheets.filter((sheet) => isWorthRemembering(store.reader, sheet));
  try {
    if (worthy.length > 0)
      await store.write((tx) => worthy.forEach((sheet) => rememberWritten(tx, name, sheet)));
  } catch (error) {
    if (!explainFault(error, 'The catalog')) throw error;
  }
}
