import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { graphql } from '../../generated/site/index.js';
import { clock } from '../../render/clock.js';
import { BLANK_STILL } from '../../render/still.js';
import { momentsOf } from '../../stage/view.js';
import { Section } from '../components/section.js';
import { useEdition } from '../edition.js';
import { paths } from '../paths.js';
import type { SampledShot } from '../plots/camera-track.js';
import type { Scene } from './query.js';

const STILLS = graphql(`
  query Stills($id: ID!, $after: Int!, $first: Int!) {
    scene(id: $id) {
      hasCamera
      storyboard(after: $after, first: $first) {
        number
        svg
      }
    }
  }
`);

const MOST_STILLS = 200;

/** Lists show the first still of any scene with a camera, so even a camera with no shots has one. */
export async function stillsOf(
  query: RunQuery,
  id: string,
  after = 0,
  first = MOST_STILLS,
): Promise<{ number: number; svg: string }[]> {
  const { scene } = await query(STILLS, { id, after, first });
  if (!scene?.hasCamera) return [];
  return scene.storyboard.length > 0 || after > 0 ? scene.storyboard : [{ number: 1, svg: BLANK_STILL }];
}

export function Still({ id, number = 1, alt = '' }: { id: string; number?: number; alt?: string }): VNode {
  const { href } = useEdition();
  return (
    <img
      class="still"
      src={href(paths.still(id, number))}
      alt={alt}
      width={480}
      height={270}
      loading="lazy"
    />
  );
}

/** A line belongs to the shot that plays at its middle. */
function linesIn({ subtitles }: Scene, { startMs, endMs }: SampledShot): string[] {
  return subtitles
    .filter(
      ({ sceneTimeMs, durationMs }) =>
        startMs <= sceneTimeMs + durationMs / 2 && sceneTimeMs + durationMs / 2 < endMs,
    )
    .map(({ key, translations }) => translations.find(({ text }) => text)?.text ?? key);
}

export function Storyboard({ scene, shots }: { scene: Scene; shots: SampledShot[] }): VNode | null {
  if (shots.length === 0) return null;
  const which = shots.length > MOST_STILLS ? `each of the first ${MOST_STILLS} shots` : 'each shot';
  return (
    <Section title="Storyboard" id="storyboard" note={`The middle of ${which}, with stand-ins for the cast`}>
      <ol class="storyboard">
        {shots.slice(0, MOST_STILLS).map((shot) => (
          <li id={`shot-${shot.number}`} data-from={momentsOf(shot)[0]} data-to={shot.endMs}>
            <a href={`#shot-${shot.number}`}>
              <Still id={scene.id} number={shot.number} />
              <b>Shot {shot.number}</b> <small>{clock(shot.startMs, 2)}</small>
            </a>
            {linesIn(scene, shot).map((line) => (
              <p>{line}</p>
            ))}
          </li>
        ))}
      </ol>
    </Section>
  );
}

/** A scene's storyboard on another page. Each still leads to its shot. */
export function FilmStrip({ id, shots }: { id: string; shots: { startMs: number }[] }): VNode | null {
  const { href } = useEdition();
  return shots.length > 0 ? (
    <ol class="storyboard strip">
      {shots.slice(0, MOST_STILLS).map(({ startMs }, index) => (
        <li>
          <a href={`${href(paths.scene(id))}#shot-${index + 1}`}>
            <Still id={id} number={index + 1} />
            <small>
              Shot {index + 1}, {clock(startMs)}
            </small>
          </a>
        </li>
      ))}
    </ol>
  ) : null;
}
