import type { SqlValue } from '../database/connection.js';

/** Up to `limit` rows whose sort key follows `after`. */
export interface PageRequest {
  limit: number;
  after?: string;
}

export type Condition = [sql: string, ...values: SqlValue[]];

/** The conditions that apply, as one. */
export function allOf(conditions: (Condition | false)[]): { where: string; values: SqlValue[] } {
  const active = conditions.filter((condition) => condition !== false);
  return {
    where: active.map(([sql]) => `(${sql})`).join(' AND ') || 'true',
    values: active.flatMap(([, ...values]) => values),
  };
}

export const AMONG = 'IN (SELECT value FROM json_each(?))';
