import type { RunQuery } from '../api/run-query.js';

export interface Connection<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Pages through a query that takes `$after` and names its connection `list`. */
export async function allNodes<Data extends { list: Connection<unknown> }>(
  query: RunQuery,
  document: string,
  variables: Record<string, unknown> = {},
): Promise<Data['list']['nodes']> {
  const nodes: unknown[] = [];
  let after: string | null = null;
  do {
    const { list }: Data = await query<Data>(document, { ...variables, after });
    nodes.push(...list.nodes);
    after = list.pageInfo.hasNextPage ? list.pageInfo.endCursor : null;
  } while (after !== null);
  return nodes;
}
