import { distance } from 'fastest-levenshtein';
import { groupBy } from '../../core/group-by.js';
import { animationNames } from '../../render/cast-roles.js';
import type { SqlOnly } from '../database/store.js';
import { modelsContaining } from '../sql/beyond-prisma.js';
import { rolesOfModel } from '../sql/scenes.js';
import type { PageRequest } from './page.js';

const MOST_NEAR_NAMES = 8;

export function findModels(db: SqlOnly, nameContains: string, { limit, after = '' }: PageRequest): string[] {
  return modelsContaining(db, nameContains.toLowerCase(), after, limit).map(({ name }) => name);
}

/** Names that hold `name` or are a typing slip away from it, the nearest first. */
export function namesNear(name: string, names: readonly string[]): string[] {
  const wanted = name.toLowerCase().replace(/\.\w{3}$/, '');
  const tolerance = Math.max(1, Math.floor(wanted.length / 3));
  return names
    .map((other) => ({ other, apart: distance(other, wanted) }))
    .filter(({ other, apart }) => apart <= tolerance || other.includes(wanted))
    .sort((a, b) => a.apart - b.apart)
    .slice(0, MOST_NEAR_NAMES)
    .map(({ other }) => other);
}

export function modelsNear(db: SqlOnly, name: string): string[] {
  return namesNear(name, findModels(db, '', { limit: -1 }));
}

export type Appearance = {
  id: string;
  animations: string[];
  mission: string | null;
  description: string | null;
  inferred: boolean;
};

/** Every scene that uses a model, with what the model plays there. */
export function appearancesOf(db: SqlOnly, name: string): Appearance[] {
  return groupBy(rolesOfModel(db, name.toLowerCase()), ({ id }) => id).map(([id, roles]) => ({
    id,
    animations: animationNames([
      { animations: roles.flatMap(({ name, faceName }) => (name === null ? [] : [{ name, faceName }])) },
    ]),
    mission: roles[0]?.mission ?? null,
    description: roles[0]?.description ?? null,
    inferred: roles.some(({ inferred }) => inferred),
  }));
}
