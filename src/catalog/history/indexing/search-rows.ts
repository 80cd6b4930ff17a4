import type { SearchKind } from '../../../generated/prisma/enums.js';
import { findableWords, type Searchable } from '../../../render/search-words.js';
import type { NewRow } from '../../db/sql/insert-rows.js';

export interface Findable extends Searchable {
  language?: string;
  sceneTimeMs?: number;
}

export function searchRow(assetId: number, kind: SearchKind, findable: Findable): NewRow<'SearchEntry'> {
  const { title, detail, language, sceneTimeMs } = findable;
  return { assetId, kind, title, detail, language, sceneTimeMs, words: findableWords(kind, findable) };
}
