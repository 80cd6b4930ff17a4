import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { graphql } from '../../generated/site/gql.js';
import type { MissionScenesQuery } from '../../generated/site/graphql.js';
import { SceneLink } from '../components/links.js';
import type { Scene } from './query.js';

const MISSION_SCENES = graphql(`
  query MissionScenes($mission: String!) {
    search(text: $mission, kinds: [MISSION], first: 500) {
      title
      scene {
        id
        name
      }
    }
  }
`);

export type Sibling = NonNullable<MissionScenesQuery['search'][number]['scene']>;

/** The other scenes of this one's mission, in its own collection. */
export async function missionSiblings(
  query: RunQuery,
  { id, mission, collection }: Scene,
): Promise<Sibling[]> {
  if (!mission) return [];
  const { search } = await query(MISSION_SCENES, { mission });
  return search
    .flatMap(({ title, scene }) => (title === mission && scene ? [scene] : []))
    .filter((other) => other.id !== id && other.id.startsWith(`${collection.name}/`))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

export function SameMission({ siblings }: { siblings: Sibling[] }): VNode | null {
  if (siblings.length === 0) return null;
  return (
    <p class="see-also muted">
      Also in this mission: {siblings.map((scene, index) => [index > 0 && ', ', <SceneLink {...scene} />])}
    </p>
  );
}
