import type { Gxt } from '../../formats/gxt/document.js';
import { idOfKey, keyIdsOf, stringsWithId, type KeyId } from '../../formats/gxt/look-up.js';
import { decodeString } from '../../formats/gxt/text.js';
import type { Difference } from './difference.js';

/** The strings that differ between two text files. Those store only hashes, so keys are named from `knownKeys`. */
export function compareTexts(
  before: Gxt,
  after: Gxt,
  language: string,
  knownKeys: readonly string[],
): Difference[] {
  const names = new Map(knownKeys.map((key) => [idOfKey(after, key), key.toUpperCase()]));
  const nameOf = (id: KeyId): string =>
    names.get(id) ?? (typeof id === 'string' ? id : `#${id.toString(16).toUpperCase().padStart(8, '0')}`);
  const wordsByTable = (gxt: Gxt, id: KeyId): Map<string, string> =>
    new Map(
      stringsWithId(gxt, id).map(({ table, codes }) => [table, decodeString(gxt, language, codes).raw]),
    );

  return [...new Set([...keyIdsOf(before), ...keyIdsOf(after)])].flatMap((id) => {
    const [old, now] = [wordsByTable(before, id), wordsByTable(after, id)];
    return [...new Set([...old.keys(), ...now.keys()])].flatMap((table): Difference[] => {
      const [was, is] = [old.get(table), now.get(table)];
      const line = { record: 'text', key: nameOf(id), table } as const;
      if (was === undefined) return is === undefined ? [] : [{ ...line, before: null, after: is }];
      if (is === undefined) return [{ ...line, before: was, after: null }];
      return was === is ? [] : [{ ...line, before: was, after: is }];
    });
  });
}
