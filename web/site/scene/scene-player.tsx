import { render, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { linesOf } from '../../../src/render/film.js';
import type { PlayerData } from '../../../src/site/scene/player-data.js';
import { momentsOf } from '../../../src/stage/view.js';
import type { Clock } from '../../player/clock.js';
import { useClock, useWatched } from '../../player/hooks.js';
import { IconButton } from '../../player/icon.js';
import { keyOf } from '../../player/keys.js';
import { useStage, whyNoPicture } from '../../player/load.js';
import { Player } from '../../player/player.js';
import { Caption, Gaps, Screen } from '../../player/screen.js';
import { type SetChoice, SetControls, useSet } from '../../player/set.js';
import { Volume } from '../../player/sound.js';
import { Timeline } from '../../player/timeline.js';
import { all, dataOf, one } from '../dom.js';
import { pageLanguage } from '../language.js';
import { addressOf, type Bookmark, bookmarkIn, useAddress, type View } from './address.js';
import { Plan, Readout } from './camera.js';
import { Lanes } from './lanes.js';
import { CopyLink, LanguageMenu } from './tools.js';
import { VideoScreen } from './video.js';

const VIEW_LABELS: Record<View, string> = { video: 'Video', lens: 'Lens', orbit: 'Free view', plan: 'Plan' };
const PAGE_KEYS = [' ', 'f', 'arrowleft', 'arrowright'];

const showPlayer = (): void => one(document, '.player').scrollIntoView({ block: 'nearest' });

/** While the picture is in the window, its usual keys need no click on it first. */
function isForPlayer(event: KeyboardEvent): boolean {
  const { top, bottom } = one(document, '.monitor').getBoundingClientRect();
  const isFree =
    event.target === document.body || (event.target as Element).closest('.stage, [data-from]') !== null;
  return isFree && PAGE_KEYS.includes(keyOf(event)) && bottom > 0 && top < innerHeight;
}

/** Lies on the picture until the scene is first played or moved. */
function Invitation({ clock }: { clock: Clock }): VNode | null {
  const [opening] = useState({ timeMs: clock.timeMs, isLeft: false });
  useWatched(clock);
  opening.isLeft ||= clock.isPlaying || clock.timeMs !== opening.timeMs;
  const play = (): void => {
    one(document, '.canvas').focus({ preventScroll: true });
    showPlayer();
    clock.play();
  };
  return opening.isLeft ? null : (
    <IconButton class="play invitation" sign="Play" label="Play the scene" keys="Space" onClick={play} />
  );
}

/** The transcript and the storyboard mark what plays with the class "now", and their links lead to their moments. */
function followPage(clock: Clock, go: (bookmark: Bookmark) => void): void {
  const timed = all(document, '[data-from]');
  clock.watch(() => {
    // Spans leave out their ends, so the very end shows the moment before.
    const timeMs = Math.min(clock.timeMs, clock.durationMs - 1);
    for (const { classList, dataset } of timed)
      classList.toggle('now', Number(dataset.from) <= timeMs && timeMs < Number(dataset.to));
  });
  for (const item of timed)
    one(item, 'a').addEventListener('click', (event) => {
      event.preventDefault();
      clock.seek(Math.ceil(Number(item.dataset.from)));
      showPlayer();
    });
  addEventListener('hashchange', () => go(bookmarkIn(location.hash)));
}

interface ScenePlayerProps {
  data: PlayerData;
  /** Of its stage, where the site has that. */
  url: string | null;
  video: HTMLVideoElement | null;
  asked: Bookmark;
}

function ScenePlayer({ data, url, video, asked }: ScenePlayerProps): VNode {
  const { shots, counterparts } = data;
  const drawable: View[] = !url ? ['plan'] : shots.length > 0 ? ['lens', 'plan', 'orbit'] : ['orbit', 'plan'];
  const views: View[] = video ? ['video', ...drawable] : drawable;
  const offered = (wanted?: View): View | undefined => views.find((own) => own === wanted);
  const usualView = ((video ?? (url && !whyNoPicture())) && views[0]) || 'plan';
  const [view, setView] = useState(offered(asked.view) ?? usualView);
  const viewpoint = view === 'lens' || view === 'orbit' ? view : undefined;
  const [beside, setBeside] = useState('');
  useWatched(pageLanguage);
  const language = pageLanguage.get();
  const lines = data.subtitles.map(({ translations, ...line }) => ({
    ...line,
    text: translations.find((own) => own.language === language)?.text ?? null,
  }));

  // Once there has been a picture, it is kept behind the plan.
  const [picture] = useState({ isWanted: false });
  picture.isWanted ||= viewpoint !== undefined;
  const canLoad = picture.isWanted && !whyNoPicture();
  const [own, other] = [useStage(canLoad ? url : null), useStage((canLoad && beside) || null)];
  const [choice, setChoice] = useState<SetChoice>({});
  const [ownSet, otherSet] = [useSet(url, own.value, choice), useSet(beside, other.value, choice)];
  // A GTA IV scene may lack the .wad of its first sections. Of two scenes, the longer plays to its end.
  const clock = useClock(
    Math.max(data.durationMs, other.value?.durationMs ?? 0),
    asked.timeMs ?? (shots[0] && momentsOf(shots[0])[0]),
  );

  useAddress(clock, {
    view: view === usualView ? undefined : view,
    language: language === pageLanguage.choices()[0] ? undefined : language,
  });
  useLayoutEffect(
    () =>
      followPage(clock, (bookmark) => {
        clock.seek(bookmark.timeMs ?? clock.timeMs);
        setView((old) => offered(bookmark.view) ?? old);
        pageLanguage.set(bookmark.language ?? '');
      }),
    [],
  );

  const show = (wanted: View): void => {
    setView(wanted);
    // The keys that orbit and fly work at once.
    if (wanted === 'orbit')
      requestAnimationFrame(() => one(document, '.canvas').focus({ preventScroll: true }));
  };
  const tools = (
    <>
      {video && <Volume clock={clock} media={video} />}
      {views.length > 1 && (
        <div role="group" aria-label="Viewpoint">
          {views.map((each) => (
            <button aria-pressed={each === view} onClick={() => show(each)}>
              {VIEW_LABELS[each]}
            </button>
          ))}
        </div>
      )}
      <LanguageMenu />
      <CopyLink address={() => addressOf({ timeMs: clock.timeMs, view, language })} />
    </>
  );
  const besideMenu = url && counterparts.length > 0 && (
    <label>
      Play beside{' '}
      <select
        autocomplete="off"
        onChange={({ currentTarget }) => {
          setBeside(currentTarget.value);
          if (!viewpoint) setView(drawable[0] ?? view);
        }}
      >
        <option value="">Nothing</option>
        {counterparts.map((each) => (
          <option value={each.url}>{each.label}</option>
        ))}
      </select>
    </label>
  );
  const screen = { clock, viewpoint, hidden: !viewpoint };
  const camera = { clock, shots, stage: own.value };
  return (
    <>
      <Player clock={clock} sound={data.sound} shots={shots} tools={tools} takes={isForPlayer}>
        {video && (
          <VideoScreen clock={clock} video={video} language={language} hidden={view !== 'video'}>
            <Invitation clock={clock} />
          </VideoScreen>
        )}
        {picture.isWanted && (
          <Screen {...screen} stage={own} set={ownSet} lines={lines} title={beside && data.id}>
            {() => view === usualView && !beside && <Invitation clock={clock} />}
          </Screen>
        )}
        {beside && (
          <Screen
            {...screen}
            stage={other}
            set={otherSet}
            lines={linesOf(other.value, language)}
            title={counterparts.find((each) => each.url === beside)?.label}
          />
        )}
        {view === 'plan' && (
          <Plan {...camera}>
            <Caption clock={clock} lines={lines} />
          </Plan>
        )}
      </Player>
      {viewpoint && (
        <SetControls
          stage={own.value}
          set={ownSet}
          choice={choice}
          onChoice={(change) => setChoice({ ...choice, ...change })}
        />
      )}
      {viewpoint && <Gaps stages={[own, other, ownSet, otherSet]} />}
      {shots.length > 0 && <Readout {...camera} />}
      <Timeline clock={clock} tools={besideMenu}>
        {(scale) => <Lanes data={data} lines={lines} scale={scale} />}
      </Timeline>
    </>
  );
}

export function enhanceStage(element: HTMLElement): void {
  const asked = bookmarkIn(location.hash);
  pageLanguage.set(asked.language ?? '');
  const video = element.querySelector('video');
  element.replaceChildren();
  render(
    <ScenePlayer
      data={dataOf(element, 'player')}
      url={element.dataset.stage ?? null}
      video={video}
      asked={asked}
    />,
    element,
  );
}
