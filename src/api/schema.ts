import { readFileSync } from 'node:fs';
import { makeExecutableSchema } from '@graphql-tools/schema';
import type { GraphQLSchema } from 'graphql';
import { resolvers } from './resolvers/index.js';

const typeDefs = readFileSync(new URL('../../schema.graphql', import.meta.url), 'utf8');

export const schema: GraphQLSchema = makeExecutableSchema({ typeDefs, resolvers });
