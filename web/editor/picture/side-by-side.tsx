import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { WatchedQuery } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { Clock } from '../../site/clock.js';
import { useQuery } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { PlayButton, Scrubber, TimeReadout } from './transport.js';
import { usePlayer, useCaptions } from './use-player.js';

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
    subtitles {
      key
      sceneTimeMs
      durationMs
      text
    }
  }
`);

function Screen({ scene, clock }: { scene: NonNullable<WatchedQuery['first']>; clock: Clock }): VNode {
  const element = useRef<HTMLDivElement>(null);
  const player = usePlayer(element, clock);
  useCaptions(player, clock, scene.subtitles);
  useEffect(() => void (scene.stageUrl && player?.load(scene.stageUrl)), [player, scene.stageUrl]);
  return (
    <figure>
      <div ref={element} />
      <figcaption class="name">{scene.id}</figcaption>
    </figure>
  );
}

/** One scene, or two on one clock. */
export function SideBySide({ ids }: { ids: string[] }): VNode {
  const { data, error } = useQuery(WATCHED, { first: ids[0] ?? '', second: ids[1] ?? '' });
  const scenes = [data?.first, data?.second].flatMap((scene) => scene ?? []);
  const durationMs = Math.ceil(
    Math.max(
      0,
      ...scenes.flatMap(
        (scene) => scene.durationMs ?? scene.subtitles.map((line) => line.sceneTimeMs + line.durationMs),
      ),
    ),
  );
  const clock = useMemo(() => new Clock(durationMs), [durationMs]);
  useEffect(() => () => clock.pause(), [clock]);
  return (
    <div class="side-by-side screen stack">
      <div class="columns">
        {scenes.map((scene) => (
          <Screen scene={scene} clock={clock} />
        ))}
      </div>
      <Problem text={error} />
      <div class="row">
        <PlayButton clock={clock} />
        <Scrubber clock={clock} />
        <TimeReadout clock={clock} />
      </div>
    </div>
  );
}
