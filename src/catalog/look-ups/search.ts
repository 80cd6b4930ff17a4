import { type Flag, FLAG_NAMES, FLAGS } from '../../formats/gta4-cut/flags.js';
import {
  commandDetail,
  exactTitle,
  findableWords,
  SEARCH_KINDS,
  type Searchable,
  type SearchKind,
  startsAll,
  typedWords,
} from '../../render/search-words.js';
import type { Db } from '../database/store.js';
import { SCRIPT_COMMANDS, type ScriptCommand } from '../seed.js';
import { searchEntries } from '../sql/beyond-prisma.js';

export interface SearchRow extends Searchable {
  kind: SearchKind;
  assetId?: number;
  language?: string | null;
  sceneTimeMs?: number | null;
  scriptCommand?: ScriptCommand;
  flag?: Flag;
  isExact?: boolean;
  hasNoFiles?: boolean;
}

export interface SearchGroup {
  kind: SearchKind;
  totalCount: number;
  hits: SearchRow[];
}

export interface SearchRequest {
  text: string;
  kinds?: readonly SearchKind[] | null;
  /** Of each kind. */
  limit: number;
  offset?: number;
}

/** What can be found though no file of the catalog holds it. */
const REFERENCE: SearchRow[] = [
  ...SCRIPT_COMMANDS.map((scriptCommand): SearchRow => ({
    kind: 'COMMAND',
    title: scriptCommand.name,
    detail: commandDetail(scriptCommand),
    scriptCommand,
  })),
  ...FLAG_NAMES.map((flag): SearchRow => ({ kind: 'FLAG', title: FLAGS[flag].spelling, flag })),
];

function searchReference(kind: SearchKind, words: string[], exact: string): SearchRow[] {
  return REFERENCE.filter((row) => row.kind === kind && startsAll(findableWords(kind, row), words))
    .map((row) => ({ ...row, isExact: row.title.toLowerCase() === exact }))
    .sort(
      (a, b) =>
        Number(b.isExact) - Number(a.isExact) ||
        a.title.length - b.title.length ||
        Number(a.title > b.title) - Number(a.title < b.title),
    );
}

export function searchGroups(db: Db, { text, kinds, limit, offset = 0 }: SearchRequest): SearchGroup[] {
  const words = typedWords(text);
  if (words.length === 0) return [];
  const wanted = SEARCH_KINDS.filter((kind) => kinds?.includes(kind) ?? true);
  const exact = exactTitle(text);
  // The words hold only letters and digits, so quoting them leaves no search syntax.
  const starts = words.map((word) => `"${word}"*`);
  const opening = (words.length > 1 && starts[0]) || '""';
  const rows = searchEntries(
    db,
    starts.join(' AND '),
    opening,
    words,
    wanted.join(),
    exact,
    offset,
    offset + limit,
  );
  return wanted
    .map((kind): SearchGroup => {
      const stored = rows.filter((row) => row.kind === kind);
      if (stored[0]) {
        const hits = stored.filter(({ position }) => position > offset && position <= offset + limit);
        return { kind, totalCount: stored[0].totalCount, hits };
      }
      const known = searchReference(kind, words, exact);
      return { kind, totalCount: known.length, hits: known.slice(offset, offset + limit) };
    })
    .filter(({ totalCount }) => totalCount > 0);
}

/** One list: exact names, then each kind in turn, then scenes that have no files. */
export function search(db: Db, request: SearchRequest): SearchRow[] {
  const rank = ({ isExact, hasNoFiles }: SearchRow): number => (isExact ? 0 : hasNoFiles ? 2 : 1);
  return searchGroups(db, request)
    .flatMap(({ hits }) => hits)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, request.limit);
}
