import { modelsCastIn } from '../../db/sql/searches.js';
import type { Db } from '../../db/store.js';
import { listCollections } from '../collections.js';
import { castNotesOf } from './notes.js';
import { vehiclesCastIn } from './vehicles.js';

/** A model in one collection. In another, the same name may be somebody else's. */
export interface Role {
  model: string;
  collectionName: string;
  /** Of the character or vehicle, in lower case. */
  names: string[];
}

/** So that "ZR350" finds the ZR-350. */
const bare = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}*]/gu, '');

/** Whether a name is the one wanted, in which `*` stands for any letters. */
function fits(wanted: string, name: string): boolean {
  const [first = '', ...rest] = wanted.split('*');
  const last = rest.pop();
  if (last === undefined) return name === first;
  let at = first.length;
  for (const piece of rest) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}

export function everyRole(db: Db): Role[] {
  const collections = listCollections(db);
  const notes = new Map(castNotesOf(db, collections).map((own, index) => [collections[index]?.name, own]));
  const vehicles = vehiclesCastIn(db, collections);
  return modelsCastIn(db, [...notes.keys()]).map(({ model, collectionName }) => {
    const cast = notes.get(collectionName);
    const character = cast?.noteOn(model).character;
    const names = [
      ...(character ? [character, ...cast.aliasesOf(character)] : []),
      ...vehicles.flatMap((own) =>
        own.model === model && own.collectionName === collectionName ? own.name : [],
      ),
    ];
    return { model, collectionName, names: names.map((name) => name.toLowerCase()) };
  });
}

/** Those that a character's name, a vehicle's name or a pattern stands for. */
export function rolesCalled(roles: readonly Role[], typed: string): Role[] {
  const wanted = bare(typed);
  return roles.filter(
    ({ model, names }) =>
      fits(typed.toLowerCase(), model) || (wanted !== '' && names.some((name) => fits(wanted, bare(name)))),
  );
}
