import type { RunQuery, TypedDocument } from '../api/run-query.js';

interface Listing<Node> {
  list: { nodes: Node[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };
}

/** Pages through a query that takes `$after` and names its connection `list`. */
export async function allNodes<Node, Variables extends { after?: string | null }>(
  query: RunQuery,
  document: TypedDocument<Listing<Node>, Variables>,
  variables: NoInfer<Variables>,
): Promise<Node[]> {
  const nodes: Node[] = [];
  let after: string | null = null;
  do {
    const { list }: Listing<Node> = await query(document, { ...variables, after });
    nodes.push(...list.nodes);
    after = list.pageInfo.hasNextPage ? list.pageInfo.endCursor : null;
  } while (after !== null);
  return nodes;
}
