import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { graphql } from '../../generated/site/gql.js';
import type { MissionScenesQuery } from '../../generated/site/graphql.js';
import { SceneLink } from '../components/links.js';
import type { Scene } from './query.js';

const MISSION_SCENES = graphql(`
  query MissionScenes($collection: String!, $title: String!) {
    mission(collection: $collection, title: $title) {
      scenes {
        id
        name
        isInherited
      }
    }
  }
`);

export type Sibling = NonNullable<MissionScenesQuery['mission']>['scenes'][number];

/** The other scenes of this one's mission, in its own collection. */
export async function missionSiblings(
  query: RunQuery,
  { id, mission: title, collection }: Scene,
): Promise<Sibling[]> {
  if (!title) return [];
  const { mission } = await query(MISSION_SCENES, { collection: collection.name, title });
  return mission?.scenes.filter((other) => other.id !== id && !other.isInherited) ?? [];
}

export function SameMission({ siblings }: { siblings: Sibling[] }): VNode | null {
  if (siblings.length === 0) return null;
  return (
    <p class="see-also muted">
      Also in this mission: {siblings.map((scene, index) => [index > 0 && ', ', <SceneLink {...scene} />])}
    </p>
  );
}
