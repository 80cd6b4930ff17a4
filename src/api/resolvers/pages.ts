import type { Resolvers } from '../../generated/graphql.js';
import type { Page } from '../page.js';

const pageFields = {
  totalCount: <Node>(page: Page<Node>) => page.totalCount(),
  nodes: <Node>(page: Page<Node>) => page.nodes(),
  edges: <Node>(page: Page<Node>) => page.edges(),
  pageInfo: <Node>(page: Page<Node>) => page.pageInfo(),
};

export const pageResolvers: Resolvers = {
  SceneConnection: pageFields,
  ModelConnection: pageFields,
  AnimationFileConnection: pageFields,
  AnimationSetConnection: pageFields,
  AnimationKeyConnection: pageFields,
};
