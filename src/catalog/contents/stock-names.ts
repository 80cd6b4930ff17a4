// The names that come with the program. A language model chose them, and nobody has checked them.
import { groupBy } from '../../core/group-by.js';
import { readSeed } from './seed.js';

interface StockName {
  name: string;
  aliases?: string[];
  models: string[];
}

/** By a game's own collection. */
const listsIn = (file: string): Map<string, StockName[]> =>
  new Map(Object.entries(readSeed<{ collections: Record<string, StockName[]> }>(file).collections));

const CHARACTERS = listsIn('characters.json');
const VEHICLES = listsIn('vehicles.json');

/** As in cssweet6, and in GTA IV's cs_roman_d. */
const VARIANT = /(\d+|_[a-z]\d*)$/;
/** Too little to tell anyone by. */
const NO_NAME = /^(the|big|little|uncle|auntie|harbour|master|.{1,2})$/;

function nameIn(list: readonly StockName[] = [], model: string): string | undefined {
  const [own] = [model, model.replace(VARIANT, '')].flatMap(
    (spelling) => list.find(({ models }) => models.includes(spelling)) ?? [],
  );
  return own?.name;
}

export const stockCharacterOf = (gameCollection: string, model: string): string | undefined =>
  nameIn(CHARACTERS.get(gameCollection), model);

export const stockVehicleOf = (gameCollection: string, model: string): string | undefined =>
  nameIn(VEHICLES.get(gameCollection), model);

export const stockCastOf = (gameCollection: string): string[] =>
  CHARACTERS.get(gameCollection)?.flatMap(({ models }) => models) ?? [];

function aliasesIn(list: readonly StockName[]): Map<string, string> {
  const pairsOf = (namesOf: (entry: StockName) => string[]): [string, string][] =>
    list.flatMap((entry) =>
      namesOf(entry).map((name): [string, string] => [name.toLowerCase(), entry.models[0] ?? '']),
    );
  const words = groupBy(
    pairsOf(({ name }) => name.split(' ')),
    ([word]) => word,
  ).flatMap(([word, owners]) => (owners.length === 1 && !NO_NAME.test(word) ? owners : []));
  return new Map([...words, ...pairsOf(({ aliases = [] }) => aliases)]);
}

const ALIASES = new Map(Array.from(CHARACTERS, ([collection, list]) => [collection, aliasesIn(list)]));

/** A model of the character whom each alias, in lower case, stands for. A word of a name is one, if nobody shares it. */
export const stockAliasesOf = (gameCollection: string): ReadonlyMap<string, string> =>
  ALIASES.get(gameCollection) ?? new Map<string, string>();
