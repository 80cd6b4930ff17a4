import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { count } from '../../../src/core/wording.js';
import type { Scale } from '../../player/timeline.js';
import { useEditor } from '../workspace/editor.js';
import type { Track } from './use-track.js';
import { PEAK_MS } from './waveform.js';

/** The canvas is only as wide as what is seen of the timeline, which may be far wider than any canvas can be. */
function draw(
  canvas: HTMLCanvasElement,
  viewport: Element,
  { waveform, onsetsMs }: Track,
  scale: Scale,
): void {
  const seenPx = Math.min(viewport.clientWidth, canvas.parentElement?.clientWidth ?? Infinity);
  canvas.style.width = `${seenPx}px`;
  const width = (canvas.width = Math.round(seenPx * devicePixelRatio));
  const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
  const context = canvas.getContext('2d');
  if (!context || !waveform) return;
  const [fromMs, msPerPixel] = [viewport.scrollLeft / scale.pxPerMs, 1 / (scale.pxPerMs * devicePixelRatio)];
  const style = getComputedStyle(canvas);
  context.fillStyle = style.color;
  for (let x = 0; x < width; x++) {
    const [from = 0, to = 0] = [x, x + 1].map((edge) => Math.floor((fromMs + edge * msPerPixel) / PEAK_MS));
    if (from >= waveform.peaks.length) break;
    const level = waveform.peaks
      .subarray(from, Math.max(to, from + 1))
      .reduce((most, peak) => Math.max(most, peak));
    const size = Math.max(1, level * height);
    context.fillRect(x, (height - size) / 2, 1, size);
  }
  context.fillStyle = style.accentColor;
  for (const timeMs of onsetsMs)
    context.fillRect(Math.round((timeMs - fromMs) / msPerPixel), 0, devicePixelRatio, height);
}

/** The scene's waveform, with a mark wherever speech starts. */
export function SoundLane({ scale }: { scale: Scale }): VNode | null {
  const { track, stored } = useEditor();
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const [element, viewport] = [canvas.current, canvas.current?.closest('.viewport')];
    if (!element || !viewport) return;
    const redraw = (): void => draw(element, viewport, track, scale);
    redraw();
    viewport.addEventListener('scroll', redraw);
    return () => viewport.removeEventListener('scroll', redraw);
  }, [track.waveform, track.onsetsMs.length, scale.pxPerMs]);
  if (!stored.sound) return null;
  const label = `The waveform, with ${count(track.onsetsMs.length, 'mark')} where speech starts`;
  return (
    <div class="lane sound" data-seeks>
      {track.waveform ? (
        <canvas ref={canvas} role="img" aria-label={label} />
      ) : (
        <small>{track.problem ?? 'Loading the sound…'}</small>
      )}
    </div>
  );
}
