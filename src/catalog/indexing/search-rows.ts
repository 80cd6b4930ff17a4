import type { SearchKind } from '../../generated/prisma/client.js';
import { searchWords } from '../../render/search-words.js';
import type { NewRow } from '../sql/insert-rows.js';

export interface Findable {
  title: string;
  /** Searched too. */
  detail?: string | null;
  /** Searched, and not shown. */
  alsoKnownAs?: string;
  language?: string;
  sceneTimeMs?: number;
}

export function searchRow(assetId: number, kind: SearchKind, findable: Findable): NewRow<'SearchEntry'> {
  const { title, detail, alsoKnownAs, language, sceneTimeMs } = findable;
  const words = searchWords(`${title} ${detail ?? ''} ${alsoKnownAs ?? ''}`).join(' ');
  return { assetId, kind, title, detail, language, sceneTimeMs, words };
}
