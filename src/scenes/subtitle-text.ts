import { groupBy } from '../core/group-by.js';
import { CLEO_TABLE } from '../formats/fxt/read.js';
import { type Gxt, MAIN_TABLE } from '../formats/gxt/document.js';
import { LAYOUTS } from '../formats/gxt/layouts.js';
import { findString, type GxtString } from '../formats/gxt/look-up.js';
import { decodeString } from '../formats/gxt/text.js';
import { sameName } from './records.js';

export interface TextSource {
  language: string;
  gxt: Gxt;
}

export interface ResolvedText {
  language: string;
  table: string;
  raw: string;
  /** Null when the font codes have no known mapping. */
  text: string | null;
}

export interface TextRequest {
  key: string;
  /** The table that the scene names for this key, if it does. */
  table?: string | null;
  /** The tables that a script loads for the scene, if one loads it. */
  scriptTables?: readonly string[];
}

/** Of the missions' tables, those that hold most of these keys. */
function likeliestTables(found: readonly GxtString[][]): string[] {
  const tables = groupBy(found.flat(), ({ table }) => table).filter(
    ([table]) => !sameName(table, MAIN_TABLE),
  );
  const most = Math.max(...tables.map(([, strings]) => strings.length));
  return tables.flatMap(([table, strings]) => (strings.length === most ? [table] : []));
}

/**
 * The string that the game finds for each key of one scene. It looks in MAIN and in the loaded table, and nowhere else.
 * Where neither the scene nor a script says which is loaded, it is taken to be the one that holds most of the keys.
 */
export function findStrings(gxt: Gxt, requests: readonly TextRequest[]): (GxtString | undefined)[] {
  const found = requests.map(({ key }) => findString(gxt, key));
  const likeliest = likeliestTables(found);
  return requests.map(({ table, scriptTables }, index) => {
    const scripted = scriptTables && [MAIN_TABLE, ...(scriptTables.length > 0 ? scriptTables : likeliest)];
    const guessed = LAYOUTS[gxt.layout].looksInMainFirst
      ? [MAIN_TABLE, ...likeliest]
      : [...likeliest, MAIN_TABLE];
    return [CLEO_TABLE, ...(table ? [table, MAIN_TABLE] : (scripted ?? guessed))]
      .flatMap((name) => found[index]?.filter((string) => sameName(name, string.table)) ?? [])
      .at(0);
  });
}

function resolveIn({ language, gxt }: TextSource, requests: readonly TextRequest[]): (ResolvedText | null)[] {
  return findStrings(gxt, requests).map((string) =>
    string ? { language, table: string.table, ...decodeString(gxt, language, string.codes) } : null,
  );
}

/** Each request's text in every language that has it. Of two sources of one language, the earlier wins. */
export function resolveTexts(
  sources: readonly TextSource[],
  requests: readonly TextRequest[],
): ResolvedText[][] {
  const texts = requests.map((): ResolvedText[] => []);
  for (const source of sources) {
    resolveIn(source, requests).forEach((resolved, index) => {
      const own = texts[index];
      if (resolved && own?.every(({ language }) => language !== source.language)) own.push(resolved);
    });
  }
  return texts;
}

/** The table in which each subtitle of one scene looks: the one that holds its key, or else the scene's. */
export function tablesFor(source: TextSource, requests: readonly TextRequest[]): (string | null)[] {
  const found = findStrings(source.gxt, requests).map((string) => string?.table);
  const [[usual] = []] = groupBy(found.filter(Boolean), (table) => table).sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return requests.map(({ table, scriptTables = [] }, index) => {
    const loaded = scriptTables.filter((name) => source.gxt.tables.some((own) => sameName(own.name, name)));
    const scripted = loaded.find((name) => sameName(name, usual ?? '')) ?? loaded[0];
    return (found[index] ?? table ?? scripted ?? usual)?.toUpperCase() ?? null;
  });
}
