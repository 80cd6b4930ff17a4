import type { Diagnostic } from '../../core/diagnostic.js';
import { mapRows, numbersIn } from '../map/rows.js';

/** A model that the map can place. */
export interface Definition {
  id: number;
  name: string;
  dictionary: string;
  /** How far away it is still drawn. */
  distance: number;
  flags: number;
  /** From the first until the second, which may be past midnight. Null for one that always shows. */
  hours: [on: number, off: number] | null;
  /** It keeps its frames, which the others ignore. */
  isAnimated: boolean;
}

/** An item definition file. Names are in lower case, and the last line for one counts. */
export interface Ide {
  /** The texture dictionary of each model. */
  dictionaries: Map<string, string>;
  /** The dictionary in which each other looks for what it lacks. */
  parents: Map<string, string>;
  /** The GXT key of each vehicle's name. */
  vehicles: Map<string, string>;
  definitions: Definition[];
  diagnostics: Diagnostic[];
}

const MAP_SECTIONS = new Set(['objs', 'tobj', 'anim']);
const MODEL_SECTIONS = new Set([...MAP_SECTIONS, 'weap', 'hier', 'cars', 'peds']);
const OTHER_SECTIONS = new Set(['txdp', 'path', '2dfx']);

function definitionOf(section: string, fields: string[]): Definition | undefined {
  const [id, name = '', dictionary = ''] = fields;
  const [isAnimated, isTimed] = [section === 'anim', section === 'tobj'];
  const rest = fields.slice(isAnimated ? 4 : 3);
  const ending = isTimed ? 3 : 1;
  // The older form counts its distances, of which the first is the whole model's.
  const count = Number(rest[0]);
  const isOlder = !isAnimated && [1, 2, 3].includes(count) && rest.length > count + ending;
  const numbers = isOlder ? numbersIn(rest.slice(1), count + ending) : numbersIn(rest, 1 + ending);
  if (!numbers) return undefined;
  const [flags = 0, on = 0, off = 0] = numbers.splice(-ending);
  const hours: Definition['hours'] = isTimed ? [on, off] : null;
  return { id: Number(id), name, dictionary, distance: numbers[0] ?? 0, flags, hours, isAnimated };
}

export function readIde(bytes: Uint8Array): Ide {
  const ide: Ide = {
    dictionaries: new Map(),
    parents: new Map(),
    vehicles: new Map(),
    definitions: [],
    diagnostics: [],
  };
  let section: string | undefined;
  for (const row of mapRows(bytes, ide.diagnostics)) {
    const [first, second, third] = row.fields;
    if (first === 'end') section = undefined;
    else if (!second && (MODEL_SECTIONS.has(first) || OTHER_SECTIONS.has(first) || !section)) section = first;
    else if (section === 'txdp') {
      if (second) ide.parents.set(first, second);
      else row.warn('A txdp row needs a texture dictionary and its parent. It is left out.');
    } else if (section === undefined)
      row.warn('It stands outside any section, such as objs or peds, and is left out.');
    else if (!MODEL_SECTIONS.has(section)) {
      if (!OTHER_SECTIONS.has(section) && third && /^\d+$/.test(first))
        row.warn(
          `"${section.slice(0, 20)}" is not a section of San Andreas, Vice City or III. Its row is left out.`,
        );
    } else if (second && third && /^-?\d+$/.test(first)) {
      ide.dictionaries.set(second, third);
      const nameKey = section === 'cars' && row.fields[5];
      if (nameKey) ide.vehicles.set(second, nameKey);
      if (!MAP_SECTIONS.has(section)) continue;
      const definition = definitionOf(section, row.fields);
      if (definition) ide.definitions.push(definition);
      else row.warn('Its draw distance, flags or hours are missing, so the map cannot place this model.');
    } else row.warn('A row must start with an id, a model and a texture dictionary. It is left out.');
  }
  return ide;
}
