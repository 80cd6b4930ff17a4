import type { RunQuery } from '../../api/run-query.js';
import { graphql } from '../../generated/site/gql.js';
import type { Game, StorySceneFragment } from '../../generated/site/graphql.js';

export const STORY_SCENE = graphql(`
  fragment StoryScene on Scene {
    id
    name
    isInherited
    revision
    description
    durationMs
    collection {
      name
      base
    }
    place {
      zone
      isInterior
      position {
        x
        y
      }
    }
  }
`);

export type StoryScene = StorySceneFragment;

const GAME_COLLECTIONS = graphql(`
  query GameCollections {
    collections {
      name
      game
      base
    }
  }
`);

export interface GameCollection {
  name: string;
  game: Game | null;
  base: string | null;
}

export async function gameCollections(query: RunQuery): Promise<GameCollection[]> {
  return (await query(GAME_COLLECTIONS)).collections.filter(({ game }) => game !== null);
}

/** A scene that a mod only inherits has its page under the game. */
export function pageIdOf({
  id,
  name,
  isInherited,
  collection,
}: Pick<StoryScene, 'id' | 'name' | 'isInherited' | 'collection'>): string {
  return isInherited ? `${collection.base}/${name}` : id;
}

/** It is known only from a list or a script. */
export const hasNoFiles = ({
  revision,
  isInherited,
}: Pick<StoryScene, 'revision' | 'isInherited'>): boolean => revision === 0 && !isInherited;

/** A mod gets a page only for a mission or character that it has a scene of. */
export function hasOwnScene({ scenes }: { scenes: readonly { isInherited: boolean }[] }): boolean {
  return scenes.some(({ isInherited }) => !isInherited);
}

/** Parts the subject of a page, such as "sa/Big Smoke". */
export function splitSubject(subject: string): { collection: string; name: string } {
  const [collection = '', ...rest] = subject.split('/');
  return { collection, name: rest.join('/') };
}
