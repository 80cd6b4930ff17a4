import type { PageInfo, Resolvers } from '../../generated/graphql.js';
import type { Eventually } from '../batching.js';
import type { Edge, Page } from '../page.js';

const pageFields = {
  totalCount: <Node>(page: Page<Node>): Eventually<number> => page.totalCount(),
  nodes: <Node>(page: Page<Node>): Promise<Node[]> => page.nodes(),
  edges: <Node>(page: Page<Node>): Promise<Edge<Node>[]> => page.edges(),
  pageInfo: <Node>(page: Page<Node>): Promise<PageInfo> => page.pageInfo(),
};

export const pageResolvers: Resolvers = {
  SceneConnection: pageFields,
  ChangeConnection: { nodes: pageFields.nodes, pageInfo: pageFields.pageInfo },
  ModelConnection: pageFields,
  AnimationFileConnection: pageFields,
  AnimationSetConnection: pageFields,
  AnimationKeyConnection: pageFields,
};
