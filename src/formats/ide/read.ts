import type { Diagnostic } from '../../core/diagnostic.js';
import { excerptOf, readTextFile } from '../text/text-file.js';

/** What an item definition file says of textures. Names are in lower case, and the last line for one counts. */
export interface Ide {
  /** The texture dictionary of each model. */
  dictionaries: Map<string, string>;
  /** The dictionary in which each other looks for what it lacks. */
  parents: Map<string, string>;
  diagnostics: Diagnostic[];
}

const MODEL_SECTIONS = new Set(['objs', 'tobj', 'anim', 'weap', 'hier', 'cars', 'peds']);
const OTHER_SECTIONS = new Set(['txdp', 'path', '2dfx']);
const MOST_DIAGNOSTICS = 100;

export function readIde(bytes: Uint8Array): Ide {
  const file = readTextFile(bytes);
  const ide: Ide = { dictionaries: new Map(), parents: new Map(), diagnostics: [] };
  let section: string | undefined;
  for (const [at, { text }] of file.lines.entries()) {
    const skip = (message: string): void => {
      if (ide.diagnostics.length < MOST_DIAGNOSTICS)
        ide.diagnostics.push({
          severity: 'WARNING',
          code: 'BAD_ROW',
          message,
          line: at + 1,
          source: excerptOf(file, at),
        });
    };
    // The game takes commas for spaces. A spreadsheet may have left semicolons and quotes.
    const [first, second, third] =
      text
        .replace(/(#|\/\/).*/, '')
        .toLowerCase()
        .match(/[^\s,;"]+/g) ?? [];
    if (first === undefined) continue;
    if (first === 'end') section = undefined;
    else if (!second && (MODEL_SECTIONS.has(first) || OTHER_SECTIONS.has(first) || !section)) section = first;
    else if (section === 'txdp') {
      if (second) ide.parents.set(first, second);
      else skip('A txdp row needs a texture dictionary and its parent. It is left out.');
    } else if (section === undefined)
      skip('It stands outside any section, such as objs or peds, and is left out.');
    else if (MODEL_SECTIONS.has(section)) {
      if (second && third && /^-?\d+$/.test(first)) ide.dictionaries.set(second, third);
      else skip('A row must start with an id, a model and a texture dictionary. It is left out.');
    } else if (!OTHER_SECTIONS.has(section) && third && /^\d+$/.test(first))
      skip(
        `"${section.slice(0, 20)}" is not a section of San Andreas, Vice City or III. Its row is left out.`,
      );
  }
  return ide;
}
