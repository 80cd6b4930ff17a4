import { type Flag, FLAG_NAMES, FLAGS } from '../../../formats/gta4-cut/flags.js';
import {
  commandDetail,
  exactTitle,
  findableWords,
  SEARCH_KINDS,
  type Searchable,
  type SearchKind,
  startsAll,
  typedWords,
} from '../../../render/search-words.js';
import { type Collection, listCollections } from '../collections.js';
import type { Db } from '../../db/store.js';
import { SCRIPT_COMMANDS, type ScriptCommand } from '../seed.js';
import { searchEntries } from '../../db/sql/searches.js';
import { isMapModel } from './appearances.js';
import { type Character, findCharacters } from './characters.js';
import { vehiclesCastIn } from './vehicles.js';

export interface SearchRow extends Searchable {
  kind: SearchKind;
  assetId?: number;
  language?: string | null;
  sceneTimeMs?: number | null;
  scriptCommand?: ScriptCommand;
  flag?: Flag;
  character?: Character;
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
  /** Only what these hold themselves. */
  collections?: readonly string[] | null;
  /** Only the lines of this one. */
  language?: string | null;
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

function ranked(rows: readonly SearchRow[], exact: string): SearchRow[] {
  return rows
    .map((row) => ({ ...row, isExact: row.title.toLowerCase() === exact }))
    .sort(
      (a, b) =>
        Number(b.isExact) - Number(a.isExact) ||
        a.title.length - b.title.length ||
        Number(a.title > b.title) - Number(a.title < b.title),
    );
}

/** A character is made of notes, which belong to no file, so the index has no row for it. */
function searchCharacters(db: Db, words: string[], collections: Collection[]): SearchRow[] {
  const characters = findCharacters(db, collections, (title) =>
    startsAll(findableWords('CHARACTER', { title }), words),
  );
  return characters.map((character) => ({
    kind: 'CHARACTER',
    title: character.name,
    detail: character.description,
    character,
  }));
}

/** The models that only their vehicle's name finds. The index finds the others. */
function searchVehicles(db: Db, words: string[], collections: Collection[]): SearchRow[] {
  const isFound = (row: Searchable): boolean => startsAll(findableWords('MODEL', row), words);
  const rows = vehiclesCastIn(db, collections)
    .map(({ model: title, name: detail }): SearchRow => ({ kind: 'MODEL', title, detail }))
    .filter((row) => isFound(row) && !isFound({ title: row.title }));
  return [...new Map(rows.map((row) => [row.title, row])).values()];
}

export function searchGroups(
  db: Db,
  { text, kinds, limit, offset = 0, ...scope }: SearchRequest,
): SearchGroup[] {
  const collections = scope.collections?.map((name) => name.toLowerCase()) ?? null;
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
    collections,
    scope.language?.toLowerCase() ?? null,
  );
  const searched = listCollections(db).filter(({ name }) => collections?.includes(name) ?? true);
  const unindexed = [
    ...(collections
      ? []
      : REFERENCE.filter(
          (row) => wanted.includes(row.kind) && startsAll(findableWords(row.kind, row), words),
        )),
    // A map has thousands of models, so one is found only by its whole name.
    ...(!collections && isMapModel(db, exact) ? [{ kind: 'MODEL' as const, title: exact }] : []),
    ...(wanted.includes('CHARACTER') ? searchCharacters(db, words, searched) : []),
    ...(wanted.includes('MODEL') ? searchVehicles(db, words, searched) : []),
  ];
  return wanted
    .map((kind): SearchGroup => {
      const stored = rows.filter((row) => row.kind === kind);
      const storedCount = stored[0]?.totalCount ?? 0;
      const known = ranked(
        unindexed.filter((row) => row.kind === kind && row.title !== stored[0]?.title),
        exact,
      );
      const isOnPage = (position: number): boolean => position > offset && position <= offset + limit;
      const hits = [
        ...stored.filter(({ position }) => isOnPage(position)),
        ...known.filter((_, index) => isOnPage(storedCount + index + 1)),
      ];
      return { kind, totalCount: storedCount + known.length, hits };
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
