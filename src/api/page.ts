import type { PageRequest } from '../catalog/contents/look-ups/page.js';
import { InputError } from '../core/input-error.js';
import { LIMITS } from '../core/limits.js';
import type { PageInfo } from '../generated/graphql.js';
import type { Eventually } from './batching.js';

export interface PageArguments {
  first?: number | null;
  after?: string | null;
}

export interface PageSource<Node> {
  fetch(page: PageRequest): Eventually<Node[]>;
  count(): Eventually<number>;
  /** `position` is the node's place in the page. */
  sortKeyOf(node: Node, position: number): string;
}

export interface Edge<Node> {
  cursor: string;
  node: Node;
}

const DEFAULT_PAGE_SIZE = 50;
const CURSOR_PREFIX = 'after:';

export function pageSize(size: number | null | undefined, argument = 'first'): number {
  const wanted = size ?? DEFAULT_PAGE_SIZE;
  if (wanted >= 0 && wanted <= LIMITS.pageSize) return wanted;
  throw new InputError(
    'PAGE_SIZE',
    `"${argument}" must be from 0 to ${LIMITS.pageSize}, the page size limit; it is ${wanted}.`,
  );
}

export function sortKeyIn(cursor: string | null | undefined): string | undefined {
  if (cursor == null) return undefined;
  const text = Buffer.from(cursor, 'base64url').toString();
  if (text.startsWith(CURSOR_PREFIX)) return text.slice(CURSOR_PREFIX.length);
  throw new InputError('BAD_CURSOR', '"after" must be a cursor from an earlier page.');
}

/** A page whose rows and total are each fetched only if asked for. */
export class Page<Node> {
  private readonly size: number;
  private readonly after: string | undefined;
  private fetched: Promise<Node[]> | undefined;

  constructor(
    { first, after }: PageArguments,
    private readonly source: PageSource<Node>,
  ) {
    this.size = pageSize(first);
    this.after = sortKeyIn(after);
  }

  totalCount(): Eventually<number> {
    return this.source.count();
  }

  async nodes(): Promise<Node[]> {
    return (await this.withOneMore()).slice(0, this.size);
  }

  async edges(): Promise<Edge<Node>[]> {
    return (await this.nodes()).map((node, position) => ({
      node,
      cursor: Buffer.from(CURSOR_PREFIX + this.source.sortKeyOf(node, position)).toString('base64url'),
    }));
  }

  async pageInfo(): Promise<PageInfo> {
    const edges = await this.edges();
    return {
      hasNextPage: (await this.withOneMore()).length > this.size,
      hasPreviousPage: this.after !== undefined,
      startCursor: edges[0]?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    };
  }

  // The extra row tells whether another page follows.
  private withOneMore(): Promise<Node[]> {
    return (this.fetched ??= Promise.resolve(this.source.fetch({ limit: this.size + 1, after: this.after })));
  }
}
