import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { graphql } from '../../generated/site/index.js';
import { type StageRef, useEdition } from '../edition.js';
import { paths } from '../paths.js';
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

const VIEWS = { plan: 'Plan', lens: 'Through the lens', orbit: 'Free orbit' };
/** The signs are paths, since few fonts have them. */
const STEPS = [
  ['shot', -1, 'M2 2v8M10 2 4 6l6 4z', 'Previous shot'],
  ['frame', -1, 'M8 2 4 6l4 4', 'Previous frame'],
  ['frame', 1, 'm4 2 4 4-4 4', 'Next frame'],
  ['shot', 1, 'M10 2v8M2 2l6 4-6 4z', 'Next shot'],
] as const;

/** web/site/viewer.ts loads the player when one of its views is first chosen. */
export function ViewerBar({ scene, counterparts }: { scene: Scene; counterparts: Counterpart[] }): VNode {
  const { stage, href, isLive } = useEdition();
  const url = stage(stageOfScene(scene));
  // A static site writes a scene's stage with that scene's page, which may be still to come.
  const urlOf = (other: Counterpart): string => (isLive ? (other.url ?? '') : href(paths.stage(other)));
  return (
    <div class="viewer-bar needs-script" data-viewer={url} data-label={scene.id}>
      {url && (
        <div role="group" aria-label="View">
          {Object.entries(VIEWS).map(([view, label]) => (
            <button
              type="button"
              data-view={view}
              aria-pressed={view === 'plan'}
              disabled={view === 'lens' && !scene.hasCamera}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <div role="group" aria-label="Step">
        {STEPS.map(([unit, by, sign, label]) => (
          <button type="button" data-step={unit} data-by={by} aria-label={label} title={label}>
            <svg viewBox="0 0 12 12" aria-hidden="true">
              <path d={sign} />
            </svg>
          </button>
        ))}
      </div>
      {url && counterparts.length > 0 && (
        <label>
          Play beside{' '}
          <select autocomplete="off">
            <option value="">Nothing</option>
            {counterparts.map((other) => (
              <option value={urlOf(other)}>{other.label}</option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}

export function WatchButton({ scene }: { scene: Scene }): VNode | null {
  if (!useEdition().stage(stageOfScene(scene))) return null;
  return (
    <button type="button" class="watch needs-script" data-watch={scene.hasCamera ? 'lens' : 'orbit'}>
      Watch in 3D
    </button>
  );
}
