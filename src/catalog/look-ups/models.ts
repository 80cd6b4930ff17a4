import { distance } from 'fastest-levenshtein';
import { animationNames, type CastEntry } from '../../render/cast-roles.js';
import type { Db } from '../database/store.js';
import { AMONG, type PageRequest } from './page.js';

export interface CoStarRow {
  of: string;
  name: string;
  sceneCount: number;
}

const MOST_NEAR_NAMES = 8;

export function existingModels({ sql }: Db, names: readonly string[]): Set<string> {
  return new Set(
    sql.jsonRows<string>(`SELECT json_quote(name) AS row FROM Model WHERE name ${AMONG}`, [
      JSON.stringify(names),
    ]),
  );
}

export function findModels({ sql }: Db, nameContains: string, { limit, after = '' }: PageRequest): string[] {
  const select =
    'SELECT json_quote(name) AS row FROM Model WHERE instr(name, ?) AND name > ? ORDER BY name LIMIT ?';
  return sql.jsonRows(select, [nameContains.toLowerCase(), after, limit]);
}

export function countModels({ sql }: Db, nameContains: string): number {
  return (
    sql.value<number>('SELECT count(*) FROM Model WHERE instr(name, ?)', [nameContains.toLowerCase()]) ?? 0
  );
}

export function coStarsOf({ sql }: Db, names: readonly string[], limit: number): CoStarRow[] {
  return sql.jsonRows(
    `SELECT json_object('of', model, 'name', other, 'sceneCount', sceneCount) AS row FROM (
       SELECT own.modelName AS model, other.modelName AS other, count(DISTINCT own.sceneId) AS sceneCount,
         row_number() OVER (PARTITION BY own.modelName ORDER BY count(DISTINCT own.sceneId) DESC, other.modelName) AS position
       FROM (SELECT DISTINCT modelName, sceneId FROM CastMember WHERE modelName ${AMONG}) AS own
       JOIN CastMember AS other ON other.sceneId = own.sceneId AND other.modelName <> own.modelName
       GROUP BY own.modelName, other.modelName)
     WHERE position <= ? ORDER BY position`,
    [JSON.stringify(names), limit],
  );
}

/** Models whose names hold `name` or are a typing slip away from it, the nearest first. */
export function modelsNear(db: Db, name: string): string[] {
  const wanted = name.toLowerCase().replace(/\.\w{3}$/, '');
  const tolerance = Math.max(1, Math.floor(wanted.length / 3));
  return findModels(db, '', { limit: -1 })
    .map((model) => ({ model, apart: distance(model, wanted) }))
    .filter(({ model, apart }) => apart <= tolerance || model.includes(wanted))
    .sort((a, b) => a.apart - b.apart)
    .slice(0, MOST_NEAR_NAMES)
    .map(({ model }) => model);
}

export type Appearance = {
  id: string;
  animations: string[];
  mission: string | null;
  description: string | null;
  inferred: boolean;
};

type AppearanceRow = Omit<Appearance, 'animations'> & Pick<CastEntry, 'animations'>;

/** Every scene that uses a model, with what the model plays there. */
export function appearancesOf({ sql }: Db, name: string): Appearance[] {
  const rows = sql.jsonRows<AppearanceRow>(
    `SELECT json_object('id', Scene.id,
       'animations', json_group_array(json_object('name', played.name, 'faceName', faceName)),
       'mission', mission, 'description', description, 'inferred', json(iif(max(inferred), 'true', 'false'))) AS row
     FROM CastMember AS member
     JOIN CastAnimation AS played ON (played.sceneId, played.part, castIndex) = (member.sceneId, member.part, member."index")
     JOIN Scene ON assetId = member.sceneId
     LEFT JOIN SceneNote AS note ON (note.game, note.name) = (Scene.game, Scene.name)
     WHERE modelName = ? GROUP BY Scene.id ORDER BY Scene.id`,
    [name.toLowerCase()],
  );
  return rows.map((row) => ({ ...row, animations: animationNames([row]) }));
}
