import type { Db } from '../../db/store.js';

/** The value of each of these keys, from the first of the collections that has one. */
export async function factValues<Value>(
  { prisma }: Db,
  searchOrder: readonly string[],
  type: string,
  keys: readonly string[],
): Promise<Map<string, Value>> {
  const rows = await prisma.fact.findMany({
    where: { type, key: { in: [...keys] } },
    select: { key: true, value: true, asset: { select: { collectionName: true } } },
  });
  const inOrder = searchOrder
    .toReversed()
    .flatMap((name) => rows.filter(({ asset }) => asset.collectionName === name));
  return new Map(inOrder.map(({ key, value }) => [key, JSON.parse(value) as Value]));
}
