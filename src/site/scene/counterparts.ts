import type { RunQuery } from '../../api/run-query.js';
import { graphql } from '../../generated/site/index.js';
import type { StageRef } from '../edition.js';
import type { Scene } from './query.js';

const NAMESAKES = graphql(`
  query Namesakes($game: Game!, $name: String!) {
    scenes(filter: { game: $game, nameContains: $name, hasFiles: true }, first: 500) {
      nodes {
        id
        name
        stageUrl
      }
    }
  }
`);

/** Another scene or revision, which can play beside this one. */
export interface Counterpart extends StageRef {
  label: string;
}

export const stageOfScene = ({ id, stageUrl }: Pick<Scene, 'id' | 'stageUrl'>): StageRef => ({
  subject: 'scenes',
  id,
  url: stageUrl,
});

/** The scenes of its name in the game's other collections, then its own earlier revisions. */
export async function counterpartsOf(query: RunQuery, scene: Scene): Promise<Counterpart[]> {
  if (scene.files.length === 0) return [];
  const { scenes } = await query(NAMESAKES, { game: scene.game, name: scene.name });
  const namesakes = scenes.nodes.filter(({ id, name }) => name === scene.name && id !== scene.id);
  const past = (scene.revisions ?? []).filter(
    ({ number, files }) => number < scene.revision && files.length > 0,
  );
  return [
    ...namesakes.map((other) => ({ ...stageOfScene(other), label: other.id })),
    ...past.map(({ number, title }) => ({
      ...stageOfScene({ ...scene, stageUrl: scene.stageUrl?.replace(/\d+$/, String(number)) ?? null }),
      label: `Revision ${number}: ${title}`,
    })),
  ];
}
