import type { GraphQLEnumType } from 'graphql';
import { SCRIPT_COMMANDS } from '../../catalog/contents/look-ups/index.js';
import { FLAG_NAMES, FLAGS } from '../../formats/gta4-cut/flags.js';
import type { Resolvers } from '../../generated/graphql.js';

export const referenceResolvers: Resolvers = {
  Query: {
    scriptCommands: (_, { game }) => SCRIPT_COMMANDS.filter((command) => !game || command.game === game),
    flags(_, _args, _context, { schema }) {
      const described = schema.getType('Flag') as GraphQLEnumType;
      return FLAG_NAMES.map((flag) => ({
        flag,
        ...FLAGS[flag],
        description: described.getValue(flag)?.description,
      }));
    },
  },
};
