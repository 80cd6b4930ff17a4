import type { ComponentChildren, VNode } from 'preact';
import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clock as timecode } from '../../src/render/clock.js';
import type { Shot } from '../../src/scenes/camera/shots.js';
import type { Clock } from './clock.js';
import { useWatched } from './hooks.js';
import { IconButton } from './icon.js';
import { isPlain, keyOf, useKeys } from './keys.js';
import { OfferScreen, SaveButton, type ScreenRef } from './save.js';
import { type Sound, SoundControls } from './sound.js';
import { stepFrames, stepShot } from './steps.js';

const JUMP_MS = 5000;

interface PlayerProps {
  clock: Clock;
  shots?: readonly Shot[];
  sound?: Sound;
  /** Its screens. */
  children: ComponentChildren;
  /** Further controls, at the end of the transport. */
  tools?: ComponentChildren;
  /** Stands in for the time in minutes and seconds. */
  readout?: VNode;
  /** Whether a key that was pressed elsewhere on the page is meant for it. */
  takes?(event: KeyboardEvent): boolean;
  onShotStep?(): void;
}

function Position({ clock, readout }: Pick<PlayerProps, 'clock' | 'readout'>): VNode {
  useWatched(clock);
  const time = timecode(clock.timeMs, 2);
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={time}
        autocomplete="off"
        max={clock.durationMs}
        value={clock.timeMs}
        onInput={({ currentTarget }) => clock.seek(currentTarget.valueAsNumber)}
      />
      <IconButton
        class="play"
        sign={clock.isPlaying ? 'Pause' : 'Play'}
        keys="Space"
        onClick={() => clock.toggle()}
      />
      {readout ?? (
        <span class="time">
          {time} <small>/ {timecode(clock.durationMs, 2)}</small>
        </span>
      )}
    </>
  );
}

/** One or two screens over the transport, which go to full screen together. */
export function Player({
  clock,
  shots = [],
  sound,
  children,
  tools,
  readout,
  takes,
  onShotStep,
}: PlayerProps): VNode {
  const root = useRef<HTMLDivElement>(null);
  const [isFull, setFull] = useState(false);
  const [screens, setScreens] = useState<ScreenRef[]>([]);
  const offer = useCallback((screen: ScreenRef) => {
    setScreens((old) => [...old, screen]);
    return () => setScreens((old) => old.filter((other) => other !== screen));
  }, []);
  const byFrames = (by: number): void => stepFrames(clock, shots, by);
  const byShot = (by: 1 | -1): void => {
    stepShot(clock, shots, by);
    onShotStep?.();
  };
  const toggleFull = (): void =>
    void (isFull ? document.exitFullscreen() : root.current?.requestFullscreen());

  useKeys((event) => {
    const target = event.target as Element;
    const arrow = (by: number) => (): void =>
      clock.isPlaying ? clock.seek(clock.timeMs + by * JUMP_MS) : byFrames(event.shiftKey ? 10 * by : by);
    const commands: Record<string, (() => void) | false> = {
      ' ': !target.closest('button, summary, a') && (() => clock.toggle()),
      f: document.fullscreenEnabled && toggleFull,
      arrowleft: arrow(-1),
      arrowright: arrow(1),
      pageup: shots.length > 0 && (() => byShot(-1)),
      pagedown: shots.length > 0 && (() => byShot(1)),
    };
    const isOurs = isFull || root.current?.contains(target) || takes?.(event);
    return isOurs && isPlain(event) && commands[keyOf(event)];
  });
  useLayoutEffect(() => {
    const follow = (): void => setFull(document.fullscreenElement === root.current);
    addEventListener('fullscreenchange', follow);
    return () => removeEventListener('fullscreenchange', follow);
  }, []);

  return (
    <div class="player screen" ref={root}>
      <div class="monitor">
        <OfferScreen.Provider value={offer}>{children}</OfferScreen.Provider>
      </div>
      <div class="transport">
        <Position clock={clock} readout={readout} />
        <div class="stepping" role="group" aria-label="Step">
          {shots.length > 0 && <IconButton sign="Previous shot" keys="Page Up" onClick={() => byShot(-1)} />}
          <IconButton sign="Previous frame" keys="←" onClick={() => byFrames(-1)} />
          <IconButton sign="Next frame" keys="→" onClick={() => byFrames(1)} />
          {shots.length > 0 && <IconButton sign="Next shot" keys="Page Down" onClick={() => byShot(1)} />}
        </div>
        {sound && <SoundControls clock={clock} sound={sound} />}
        <div class="tools">
          {tools}
          {screens.length > 0 && (
            <SaveButton clock={clock} screens={screens} sound={sound?.url ?? undefined} />
          )}
        </div>
        {document.fullscreenEnabled && (
          <IconButton
            class="full"
            sign={isFull ? 'Leave full screen' : 'Full screen'}
            keys="F"
            onClick={toggleFull}
          />
        )}
      </div>
    </div>
  );
}
