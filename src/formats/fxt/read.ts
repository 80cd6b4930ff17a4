import type { Code } from '../../core/codes/index.js';
import type { Diagnostic, Severity } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import type { Gxt } from '../gxt/document.js';
import { withLines } from '../gxt/edit.js';
import { textIn } from '../text/decode.js';
import { excerptOf, readTextFile } from '../text/text-file.js';

export interface Fxt {
  /** By key, in upper case. */
  strings: Map<string, number[]>;
  diagnostics: Diagnostic[];
}

/** The table in which a look-up finds the words of a `.fxt`. */
export const CLEO_TABLE = 'CLEO';

/** The two programs that read such files. */
export type FxtLoader = 'CLEO' | 'Mod Loader';

const COMMENT = /^\s*(#|;|\/\/|$)/;
const ENTRY = /^(\s*)([!-~]+)(?:[ \t](.*))?$/s;
const LONGEST_CLEO_LINE = 255;
const MOD_LOADER_KEY_LENGTH = 7;

/** Mod Loader reads every `.fxt` of its mods, also one in a `cleo` folder. */
export function loaderOfFxt(path: string): FxtLoader | undefined {
  if (/(^|[/\\])modloader[/\\]/i.test(path)) return 'Mod Loader';
  return /(^|[/\\])cleo[/\\]cleo_text[/\\][^/\\]+$/i.test(path) ? 'CLEO' : undefined;
}

/** Null for a comment, a blank line, or one that has no key. The key is in upper case. */
export function entryOf(line: string): { key: string; words: string } | null {
  const [, , key, words = ''] = (!COMMENT.test(line) && ENTRY.exec(line)) || [];
  return key === undefined ? null : { key: key.toUpperCase(), words };
}

function twiceListed(earlier: string, key: string, loader: FxtLoader | undefined): string {
  if (earlier.toUpperCase() !== key.toUpperCase())
    return `Mod Loader goes by the first ${MOD_LOADER_KEY_LENGTH} characters of a key, so "${key}" replaces "${earlier}".`;
  const shown = loader === 'Mod Loader' ? 'last' : 'first';
  return `"${key}" is listed twice. CLEO keeps the first line and Mod Loader the last. The ${shown} is shown here.`;
}

/**
 * A key, a space and the words on each line. Each byte is a code of the game's font. It gives what the loader would
 * have; where that is not known, what either would lose is left out.
 */
export function readFxt(bytes: Uint8Array, loader?: FxtLoader): Fxt {
  const file = readTextFile(bytes);
  const fxt: Fxt = { strings: new Map(), diagnostics: [] };
  const report = (severity: Severity, code: Code, message: string, at: number): void => {
    if (fxt.diagnostics.length < 100)
      fxt.diagnostics.push({ severity, code, message, line: at + 1, source: excerptOf(file, at) });
  };
  if (file.mark || /\P{ASCII}/u.test(textIn(bytes, 'utf-8') ?? ''))
    report(
      'WARNING',
      'FXT_UNICODE',
      'It was saved as Unicode, but CLEO reads one byte for each letter. Save it as ANSI.',
      0,
    );
  const entries = file.lines.flatMap(({ text }, at) => {
    if (COMMENT.test(text)) return [];
    const [, indent, key, words] = ENTRY.exec(text) ?? [];
    if (key !== undefined) return [{ at, indent, key, words }];
    report('ERROR', 'BAD_ROW', 'A line must start with a key in ASCII, and a space.', at);
    return [];
  });
  if (entries.length === 0)
    throw new InputError(
      'UNKNOWN_FORMAT',
      'None of its lines has a key, a space and then words, as those of a .fxt do.',
    );

  const stop =
    loader === 'Mod Loader' ? -1 : file.lines.findIndex(({ text }) => text.length > LONGEST_CLEO_LINE);
  const read = entries.filter(({ at }) => stop < 0 || at < stop);
  const lost = entries.slice(read.length).map(({ key }) => key);
  if (lost.length > 0) {
    const message = `CLEO stops reading at a line of over ${LONGEST_CLEO_LINE} bytes, so it does not load ${shortened(lost, 8).join(', ')}. Shorten this line.`;
    report('WARNING', 'FXT_LINE_TOO_LONG', message, stop);
  }

  const idOf = (key: string): string =>
    key.toUpperCase().slice(0, loader === 'Mod Loader' ? MOD_LOADER_KEY_LENGTH : undefined);
  const byId = new Map<string, { key: string; words: string }>();
  for (const { at, indent, key, words: typed } of read) {
    const isCut = loader !== 'CLEO' && typed?.includes('#');
    if (isCut)
      report(
        'WARNING',
        'FXT_CUT_AT_HASH',
        `Mod Loader takes "#" for the start of a comment, so "${key}" ends there.`,
        at,
      );
    const words = isCut ? typed?.replace(/[ \t]*#.*/s, '') : typed;
    if (indent || words === undefined || (loader === 'Mod Loader' && words === '')) {
      const cause = indent ? 'does not start its line' : 'has no words after it';
      report('WARNING', 'FXT_KEY_LOST', `"${key}" ${cause}, so it is not loaded.`, at);
      continue;
    }
    const earlier = byId.get(idOf(key));
    if (earlier) report('WARNING', 'LISTED_TWICE', twiceListed(earlier.key, key, loader), at);
    if (!earlier || loader === 'Mod Loader') byId.set(idOf(key), { key, words });
  }
  for (const name of read.flatMap(({ key, indent }) => (indent ? [] : [key.toUpperCase(), idOf(key)]))) {
    const words = byId.get(idOf(name))?.words;
    if (words !== undefined)
      fxt.strings.set(
        name,
        Array.from(words, (letter) => letter.charCodeAt(0)),
      );
  }
  fxt.diagnostics.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return fxt;
}

/** The same strings, to be looked up as a GXT's are. */
export function gxtOfFxt({ strings }: Fxt): Gxt {
  const empty: Gxt = {
    layout: 'SAN_ANDREAS',
    characterSize: 1,
    hasTableList: true,
    tables: [],
    diagnostics: [],
  };
  return withLines(
    empty,
    Array.from(strings, ([key, codes]) => ({ table: CLEO_TABLE, key, codes })),
  );
}
