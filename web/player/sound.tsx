import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Clock } from './clock.js';
import { seekableCopyOf } from './decoded-track.js';
import { IconButton } from './icon.js';
import { isPlain, keyOf, useKeys } from './keys.js';
import { useLoad } from './load.js';

/** As the API's `sound.url` and `soundProblem` tell of a scene. */
export interface Sound {
  url?: string | null;
  problem?: string | null;
}

const STORAGE_KEY = 'cutscenes-volume';

/** From 0 to 1, and below 0 while muted. It lasts from page to page. */
function useVolume(): [number, (volume: number) => void] {
  const [volume, setVolume] = useState(() =>
    Math.min(1, Number(localStorage.getItem(STORAGE_KEY) ?? 1) || 0),
  );
  useEffect(() => localStorage.setItem(STORAGE_KEY, String(volume)), [volume]);
  return [volume, setVolume];
}

/** Has the clock follow an audio or video element, and sets its volume. */
export function Volume({ clock, media }: { clock: Clock; media: HTMLMediaElement }): VNode {
  const [volume, setVolume] = useVolume();
  const toggle = (): void => setVolume(-volume || 1);
  useLayoutEffect(() => {
    clock.follow(media);
    return () => clock.follow(null);
  }, [clock, media]);
  useLayoutEffect(() => void (media.volume = Math.max(0, volume)), [media, volume]);
  useKeys((event) => isPlain(event) && keyOf(event) === 'm' && toggle);
  return (
    <div class="volume" role="group" aria-label="Sound">
      <IconButton sign={volume > 0 ? 'Mute' : 'Unmute'} keys="M" onClick={toggle} />
      <input
        type="range"
        aria-label="Volume"
        max={1}
        step={0.05}
        value={Math.max(0, volume)}
        onInput={({ currentTarget }) => setVolume(currentTarget.valueAsNumber)}
      />
    </div>
  );
}

function Track({ clock, url, onFault }: { clock: Clock; url: string; onFault(): void }): VNode | null {
  const [audio, setAudio] = useState<HTMLAudioElement | null>(null);
  // A browser may still play a damaged track that it will not decode whole.
  const source = useLoad('The track', url, (signal) => seekableCopyOf(url, signal).catch(() => url)).value;
  return !source ? null : (
    <>
      <audio ref={setAudio} src={source} preload="auto" onError={onFault} />
      {audio && <Volume clock={clock} media={audio} />}
    </>
  );
}

/** Plays a scene's track on its clock, with a volume. The scene plays on without one, and this says why. */
export function SoundControls({ clock, sound: { url, problem } }: { clock: Clock; sound: Sound }): VNode {
  const [failedUrl, setFailedUrl] = useState<string>();
  const isPlayable = url && url !== failedUrl;
  const why = problem ?? (url && !isPlayable && 'This browser could not load or decode the track.');
  return (
    <>
      {isPlayable && <Track key={url} clock={clock} url={url} onFault={() => setFailedUrl(url)} />}
      {why && (
        <small class="sound-problem" role="status">
          {isPlayable ? 'Faulty sound' : 'No sound'}: {why}
        </small>
      )}
    </>
  );
}
