import type { VNode } from 'preact';
import { graphql } from '../../generated/site/gql.js';
import type { RoleFragment as Role } from '../../generated/site/graphql.js';
import { animationNames } from '../../render/cast-roles.js';
import { anchors, paths } from '../paths.js';
import { Link } from './links.js';

graphql(`
  fragment Role on CastMember {
    animations {
      name
      faceName
      set {
        index
        file {
          id
        }
      }
    }
  }
`);

/** Those that the scene's IFP holds link to their sets. */
export function AnimationNames({ roles }: { roles: Role[] }): VNode {
  const sets = new Map(roles.flatMap(({ animations }) => animations.map(({ name, set }) => [name, set])));
  return (
    <ul class="tags">
      {animationNames(roles).map((name) => {
        const set = sets.get(name);
        return (
          <li>
            {set ? (
              <Link to={paths.animationFile(set.file.id)} anchor={anchors.set(set.index)}>
                {name}
              </Link>
            ) : (
              name
            )}
          </li>
        );
      })}
    </ul>
  );
}
