import type { VNode } from 'preact';
import type { WatchedQuery } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import type { Clock } from '../../player/clock.js';
import { useClock } from '../../player/hooks.js';
import { useStage } from '../../player/load.js';
import { Player } from '../../player/player.js';
import { Screen } from '../../player/screen.js';
import { useSet } from '../../player/set.js';
import { useQuery } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';

const WATCHED = graphql(`
  query Watched($first: ID!, $second: ID!) {
    first: scene(id: $first, inherited: true) {
      ...Watch
    }
    second: scene(id: $second, inherited: true) {
      ...Watch
    }
  }

  fragment Watch on Scene {
    id
    durationMs
    stageUrl
    shots {
      startMs
      endMs
    }
    subtitles {
      key
      sceneTimeMs
      durationMs
      text
    }
  }
`);

function Side({ scene, clock }: { scene: NonNullable<WatchedQuery['first']>; clock: Clock }): VNode {
  const stage = useStage(scene.stageUrl);
  const set = useSet(scene.stageUrl, stage.value);
  return <Screen clock={clock} stage={stage} set={set} lines={scene.subtitles} title={scene.id} />;
}

/** One scene, or two on one clock. */
export function SideBySide({ ids, startMs = 0 }: { ids: string[]; startMs?: number }): VNode {
  const { data, error } = useQuery(WATCHED, { first: ids[0] ?? '', second: ids[1] ?? '' });
  const scenes = [data?.first, data?.second].flatMap((scene) => scene ?? []);
  const ends = scenes.flatMap(
    ({ durationMs, subtitles }) => durationMs ?? subtitles.map((line) => line.sceneTimeMs + line.durationMs),
  );
  const clock = useClock(Math.max(startMs, ...ends), startMs);
  return (
    <div class="side-by-side">
      <Player clock={clock} shots={scenes.at(-1)?.shots}>
        {scenes.map((scene) => (
          <Side scene={scene} clock={clock} />
        ))}
      </Player>
      <Problem text={error} />
    </div>
  );
}
