// `cutscenes uses` answers from these alone, so they import little.
import { groupBy } from '../../../core/group-by.js';
import { animationNames } from '../../../render/cast-roles.js';
import { mapModelsNamed } from '../../db/sql/maps.js';
import { rolesOfModel } from '../../db/sql/scenes.js';
import type { SqlOnly } from '../../db/store.js';

export const isMapModel = (db: SqlOnly, name: string): boolean =>
  mapModelsNamed(db, name.toLowerCase()).length > 0;

export type Appearance = {
  id: string;
  animations: string[];
  mission: string | null;
  description: string | null;
  inferred: boolean;
  /** It is an object of the map there, and not in the cast. */
  inSet?: true;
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
