import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { shortened } from '../../core/wording.js';
import { graphql } from '../../generated/site/index.js';
import { clock } from '../../render/clock.js';
import { asShown, captionOf } from '../../render/spoken-line.js';
import { BLANK_STILL } from '../../render/still.js';
import type { Shot } from '../../scenes/camera/shots.js';
import { momentsOf } from '../../stage/view.js';
import { Section } from '../components/section.js';
import { type Heard, languagesOf } from '../components/transcript.js';
import { useEdition } from '../edition.js';
import { paths } from '../paths.js';
import type { SampledShot } from '../plots/camera-track.js';
import { languageTag } from '../words.js';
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

export const MOST_STILLS = 200;
const MOST_NAMES = 6;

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
  const { href, drawn } = useEdition();
  return (
    <img
      class="still"
      src={href(drawn?.still(id, number) ?? paths.still(id, number))}
      alt={alt}
      width={480}
      height={270}
      loading="lazy"
    />
  );
}

/** A shot with its still, or a stretch that has none. */
interface Panel extends Shot {
  number?: number;
  lines: Heard[];
}

/** Every line is in one panel: that of the shot which plays at its middle, or else of the stretch between shots. */
function panelsOf(subtitles: Heard[], shots: SampledShot[]): Panel[] {
  const panels: Panel[] = shots.flatMap(({ startMs, endMs, number }, index) => [
    { startMs, endMs, number, lines: [] },
    { startMs: endMs, endMs: shots[index + 1]?.startMs ?? Infinity, lines: [] },
  ]);
  const opening: Panel = { startMs: 0, endMs: shots[0]?.startMs ?? 0, lines: [] };
  for (const line of asShown(subtitles)) {
    const middleMs = line.sceneTimeMs + line.durationMs / 2;
    (panels.findLast(({ startMs }) => startMs <= middleMs) ?? opening).lines.push(line);
  }
  return [opening, ...panels].filter(({ number, lines }) => number !== undefined || lines.length > 0);
}

/** With several languages, web/site/language.ts shows that of the page. */
function PanelLines({ lines, languages }: { lines: Heard[]; languages: string[] }): VNode[] {
  return (languages.length > 0 ? languages : ['']).map((language, index) => (
    <div data-in-language={language || undefined} lang={languageTag(language)} hidden={index > 0}>
      {lines.map(({ key, translations }) => (
        <p>{captionOf({ key, text: translations.find((own) => own.language === language)?.text ?? null })}</p>
      ))}
    </div>
  ));
}

function MissingAnimations({ scene }: { scene: Scene }): VNode | null {
  if (scene.__typename !== 'ClassicScene') return null;
  const missing = scene.cast.flatMap(({ animations }) =>
    animations.flatMap(({ name, set }) => (set ? [] : name)),
  );
  if (scene.animationFile && missing.length === 0) return null;
  return (
    <p class="notice">
      <span class="badge">missing animations</span>{' '}
      {scene.animationFile
        ? `${scene.animationFile.name} lacks ${shortened(missing, MOST_NAMES).join(', ')}, so those actors are not in the stills.`
        : `The stills show nobody, because ${scene.name}.ifp has not been imported.`}
    </p>
  );
}

export function Storyboard({ scene, shots }: { scene: Scene; shots: SampledShot[] }): VNode | null {
  const cast = useEdition().drawn?.still(scene.id) ? '' : ', with stand-ins for the cast';
  if (shots.length === 0) return null;
  const which = shots.length > MOST_STILLS ? `each of the first ${MOST_STILLS} shots` : 'each shot';
  const languages = languagesOf(scene.subtitles);
  const undrawnMs = shots[MOST_STILLS]?.startMs ?? Infinity;
  return (
    <Section title="Storyboard" id="storyboard" note={`The middle of ${which}${cast}`}>
      <MissingAnimations scene={scene} />
      <ol class="storyboard">
        {panelsOf(scene.subtitles, shots.slice(0, MOST_STILLS)).map(({ number, lines, ...span }) => {
          const id = number ? `shot-${number}` : `from-${Math.round(span.startMs)}`;
          return (
            <li
              id={id}
              class={number ? undefined : 'unseen'}
              data-from={momentsOf(span)[0]}
              data-to={span.endMs}
            >
              <a href={`#${id}`}>
                {number && <Still id={scene.id} number={number} />}
                <b>{number ? `Shot ${number}` : span.endMs > undrawnMs ? 'Later shots' : 'No camera'}</b>{' '}
                <small>{clock(span.startMs, 2)}</small>
              </a>
              {lines.length > 0 && <PanelLines lines={lines} languages={languages} />}
            </li>
          );
        })}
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
