import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Clock } from '../../player/clock.js';

interface VideoProps {
  clock: Clock;
  /** As the page came with it. */
  video: HTMLVideoElement;
  language: string | undefined;
  hidden: boolean;
  children: VNode;
}

/** A static site's video as a screen of the player. It gives the sound in the other views too. */
export function VideoScreen({ clock, video, language, hidden, children }: VideoProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    video.controls = false;
    element.current?.append(video);
  }, []);
  useLayoutEffect(() => {
    for (const track of video.textTracks)
      track.mode = track.id === `track-${language}` ? 'showing' : 'disabled';
  }, [language]);
  return (
    <div class="view" hidden={hidden}>
      <div
        ref={element}
        class="canvas"
        role="group"
        aria-label="View"
        tabIndex={0}
        onClick={() => clock.toggle()}
      />
      {children}
    </div>
  );
}
