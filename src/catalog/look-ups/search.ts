import type { SearchKind } from '../../generated/prisma/client.js';
import { wantedStarts } from '../../render/search-words.js';
import type { Db } from '../database/store.js';
import { searchEntries } from '../sql/beyond-prisma.js';

export type SearchRow = ReturnType<typeof searchEntries>[number];

const KINDS_IN_ORDER: SearchKind[] = ['SCENE', 'MODEL', 'MISSION', 'ANIMATION', 'LINE'];

export function search(
  db: Db,
  text: string,
  kinds: readonly SearchKind[] | null | undefined,
  limit: number,
): SearchRow[] {
  const words = wantedStarts(text);
  if (words.length === 0) return [];
  // The words hold only letters and digits, so quoting them leaves no search syntax.
  const match = words.map((starts) => `(${starts.map((start) => `"${start}"*`).join(' OR ')})`).join(' AND ');
  const wanted = KINDS_IN_ORDER.filter((kind) => kinds?.includes(kind) ?? true);
  return searchEntries(db, match, wanted.join(), text.trim().toLowerCase(), limit);
}
