import { groupBy } from '../core/group-by.js';
import { type Gxt, MAIN_TABLE } from '../formats/gxt/document.js';
import { findString } from '../formats/gxt/look-up.js';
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

/**
 * San Andreas scenes name no table. The game looks in MAIN and then in what the script loaded. Failing that, the table
 * that holds most of a scene's keys is taken for theirs.
 */
function resolveIn({ language, gxt }: TextSource, requests: readonly TextRequest[]): (ResolvedText | null)[] {
  const found = requests.map(({ key }) => findString(gxt, key));
  const votes = new Map<string, number>();
  for (const { table } of found.flat()) votes.set(table, (votes.get(table) ?? 0) + 1);

  return found.map((candidates, index) => {
    const { table: own, scriptTables } = requests[index] as TextRequest;
    const loaded = own ? [own] : scriptTables ? [MAIN_TABLE, ...scriptTables] : [];
    const [best] = [
      ...loaded.flatMap((name) => candidates.filter(({ table }) => sameName(name, table))),
      ...candidates.toSorted((a, b) => (votes.get(b.table) ?? 0) - (votes.get(a.table) ?? 0)),
    ];
    return best ? { language, table: best.table, ...decodeString(gxt, language, best.codes) } : null;
  });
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
  const found = resolveIn(source, requests).map((resolved) => resolved?.table);
  const [[usual] = []] = groupBy(found.filter(Boolean), (table) => table).sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return requests.map(({ table, scriptTables = [] }, index) => {
    const loaded = scriptTables.filter((name) => source.gxt.tables.some((own) => sameName(own.name, name)));
    const scripted = loaded.find((name) => sameName(name, usual ?? '')) ?? loaded[0];
    return (found[index] ?? table ?? scripted ?? usual)?.toUpperCase() ?? null;
  });
}
