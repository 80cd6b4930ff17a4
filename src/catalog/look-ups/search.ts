import type { SearchKind } from '../../generated/prisma/client.js';
import { wantedStarts } from '../../render/search-words.js';
import type { Db } from '../database/store.js';

export interface SearchRow {
  assetId: number;
  kind: SearchKind;
  title: string;
  detail: string | null;
  language: string | null;
  sceneTimeMs: number | null;
}

const KINDS_IN_ORDER: SearchKind[] = ['SCENE', 'MODEL', 'MISSION', 'ANIMATION', 'LINE'];

/** Exact names come first, then each kind in turn with its shortest matches. */
export function search(
  { sql }: Db,
  text: string,
  kinds: readonly SearchKind[] | null | undefined,
  limit: number,
): SearchRow[] {
  const words = wantedStarts(text);
  if (words.length === 0) return [];
  // The words hold only letters and digits, so quoting them leaves no search syntax.
  const match = words.map((starts) => `(${starts.map((start) => `"${start}"*`).join(' OR ')})`).join(' AND ');
  const wanted = KINDS_IN_ORDER.filter((kind) => kinds?.includes(kind) ?? true);
  return sql.jsonRows(
    `SELECT json_object('assetId', assetId, 'kind', kind, 'title', title, 'detail', detail, 'language', language,
       'sceneTimeMs', sceneTimeMs) AS row
     FROM SearchIndex JOIN SearchEntry AS entry ON entry.id = SearchIndex.rowid
     WHERE SearchIndex MATCH ?1 AND instr(?2, kind)
     GROUP BY iif(kind = 'MODEL', title, entry.id)
     ORDER BY lower(title) <> ?3, instr(?2, kind), length(title), title, assetId, sceneTimeMs LIMIT ?4`,
    [match, wanted.join(), text.trim().toLowerCase(), limit],
  );
}
