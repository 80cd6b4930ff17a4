import { isUtf16, unicodeMarkOf } from '../formats/text/text-file.js';
import type { ListKind } from './kind.js';
import { TEXT_LIMIT } from './size-limits.js';

const extensions = ['.txt', '.csv', '.tsv'];

/** A list has no mark, so `readSceneList` has the last word on whether a text is one. */
export const sceneList: ListKind = {
  use: 'list',
  extensions,
  sharesExtension: true,
  limit: TEXT_LIMIT,
  recognises: ({ extension, head }) => extensions.includes(extension) && isText(head),
  // A game's other text files, such as an .ipl or an .ini, have extensions of their own.
  mayBe: ({ extension, head }) =>
    ['', '.md', '.tab', '.list', '.lst', '.text'].includes(extension) && isText(head),
};

function isText(head: Uint8Array): boolean {
  return isUtf16(unicodeMarkOf(head)) || !head.includes(0);
}
