import { allRows, type PlacedRow } from '../records.js';
import { OVERWRITES_MEMORY, type Rule } from './rule.js';

/** No list has more rows than the game has room for. */
export const tooManyRecords: Rule = {
  code: 'TOO_MANY_RECORDS',
  *check(scene, { limits }) {
    const lists = new Map<string, PlacedRow[]>();
    for (const row of allRows(scene)) {
      const { limit } = row.kind;
      if (!limit) continue;
      const key = limit.per === 'section' ? `${limit.name} ${row.part} ${row.section}` : limit.name;
      const rows = lists.get(key) ?? [];
      rows.push(row);
      lists.set(key, rows);
    }

    for (const rows of lists.values()) {
      const limit = rows[0]?.kind.limit;
      if (!limit) continue;
      const max = limits[limit.name] ?? limit.max;
      let total = 0;
      const [firstOver] = rows.filter((row) => (total += limit.weigh?.(row.values) ?? 1) > max);
      if (!firstOver) continue;
      const count = `The ${limit.per ?? 'scene'} has ${total} ${limit.counts}`;
      const verdict =
        scene.format === 'gta4'
          ? { severity: 'STRICT' as const, message: `${count}; the wiki gives the game's limit as ${max}.` }
          : { severity: 'ERROR' as const, message: `${count}; the limit is ${max}. ${OVERWRITES_MEMORY}` };
      yield { ...verdict, role: 'cut', at: firstOver.at, about: limit.name, weight: total - max };
    }
  },
};
