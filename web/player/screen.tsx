import type { ComponentChildren, VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { captionAt, type SpokenLine } from '../../src/render/spoken-line.js';
import { describeGaps } from '../../src/stage/gaps.js';
import type { Stage } from '../../src/stage/stage.js';
import type { Renderer, Viewpoint } from '../renderer/renderer.js';
import type { Clock } from './clock.js';
import { NO_CAMERA_NOW } from './film.js';
import { useWatched } from './hooks.js';
import { isPlain, useKeys } from './keys.js';
import { type Load, loadRenderer, useLoad, whyNoPicture } from './load.js';
import { OfferScreen, type ScreenRef } from './save.js';
import { type LoadedSet, SetProgress } from './set.js';

export type { Renderer, Viewpoint };

export function Caption({ clock, lines }: { clock: Clock; lines: readonly SpokenLine[] }): VNode {
  useWatched(clock);
  return <p class="caption">{captionAt(lines, clock.timeMs)}</p>;
}

function Notice({ loads, isBlind }: { loads: Load<unknown>[]; isBlind: boolean }): VNode {
  const failed = loads.filter(({ problem }) => problem);
  const isLoading = loads.some(({ value }) => !value);
  const words = whyNoPicture() ?? failed[0]?.problem ?? (isLoading ? 'Loading…' : isBlind && NO_CAMERA_NOW);
  return (
    <div class="screen-notice" role="status">
      {words}
      {failed.length > 0 && <button onClick={() => failed.forEach(({ retry }) => retry())}>Try again</button>}
    </div>
  );
}

interface ScreenProps {
  clock: Clock;
  stage: Load<Stage>;
  set?: LoadedSet;
  /** A stage with no camera is always seen from the orbit. */
  viewpoint?: Viewpoint;
  lines?: readonly SpokenLine[];
  /** Tells it from another beside it. */
  title?: string;
  hidden?: boolean;
  /** Whether the letters that fly work from anywhere on the page. */
  ownsKeys?: boolean;
  /** What lies over the picture, once there is one. */
  children?: (renderer: Renderer) => ComponentChildren;
}

/** A stage's picture at the clock's time, with its subtitle, or why there is none. */
export function Screen({
  clock,
  stage,
  set,
  viewpoint = 'lens',
  lines = [],
  title,
  hidden,
  ownsKeys,
  children,
}: ScreenProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  const code = useLoad('The player', whyNoPicture() ? null : 'renderer', loadRenderer);
  const [renderer, setRenderer] = useState<Renderer>();
  const [isBlind, setBlind] = useState(false);
  const camera = stage.value?.camera;
  const seen = camera?.source ? viewpoint : 'orbit';
  useLayoutEffect(() => {
    const made = code.value && element.current ? new code.value(element.current) : undefined;
    setRenderer(made);
    return () => made?.dispose();
  }, [code.value]);
  useLayoutEffect(
    () =>
      clock.watch((timeMs) => {
        renderer?.setTime(timeMs);
        setBlind(seen === 'lens' && !camera?.viewAt(timeMs));
      }),
    [renderer, clock, camera, seen],
  );
  useLayoutEffect(() => renderer?.show(stage.value, seen), [renderer, stage.value, seen]);
  useLayoutEffect(() => renderer?.showSet(set?.look), [renderer, set?.look]);

  useKeys((event) => ownsKeys && event.code.startsWith('Key') && isPlain(event) && void renderer?.fly(event));

  const isDrawn = renderer && stage.value;
  const [offer, [filmed]] = [useContext(OfferScreen), useState<ScreenRef>({})];
  filmed.current =
    isDrawn && set?.progress === undefined ? { renderer, lines, title, name: isDrawn.name } : undefined;
  useLayoutEffect(() => (hidden || whyNoPicture() ? undefined : offer?.(filmed)), [hidden]);
  return (
    <div class="view" hidden={hidden}>
      <div
        ref={element}
        class="canvas"
        role="group"
        aria-label="View"
        tabIndex={0}
        onKeyDown={(event) => renderer?.fly(event)}
        onClick={() => isDrawn && seen === 'lens' && clock.toggle()}
      />
      {isDrawn && children?.(renderer)}
      <div class="corner">
        {title && <b>{title}</b>}
        {set && <SetProgress set={set} />}
        {isDrawn && seen === 'orbit' && (
          <small>Drag or use the arrows to orbit, scroll to zoom, and fly with W A S D Q E.</small>
        )}
      </div>
      <Caption clock={clock} lines={lines} />
      <Notice loads={[code, stage]} isBlind={isBlind} />
    </div>
  );
}

/** Says why the picture is emptier than the game's. */
export function Gaps({ stages }: { stages: Load<Pick<Stage, 'gaps'>>[] }): VNode | null {
  const gaps = describeGaps({ gaps: stages.flatMap(({ value }) => value?.gaps ?? []) });
  return gaps.length === 0 ? null : (
    <details class="gaps">
      <summary>
        Not shown<span>: {gaps.join(' ')}</span>
      </summary>
      <ul>
        {gaps.map((gap) => (
          <li>{gap}</li>
        ))}
      </ul>
    </details>
  );
}
