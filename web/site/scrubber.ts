import { clock } from '../../src/render/clock.js';
import type { SampledShot } from '../../src/site/plots/camera-track.js';
import { showCamera } from './camera-view.js';
import { all, dataOf, one } from './dom.js';
import { playWith } from './playback.js';
import { dragToSlide, movePlayhead } from './playhead.js';

// The slider counts milliseconds, which is too fine a step for a key press.
const KEY_STEPS_MS: Record<string, number> = {
  ArrowLeft: -250,
  ArrowDown: -250,
  ArrowRight: 250,
  ArrowUp: 250,
};

/** Whatever has `data-from` and `data-to` gets the class "now" while the scrubber is between them. */
export function enhanceStage(stage: HTMLElement): void {
  const slider = one<HTMLInputElement>(stage, 'input[type=range]');
  const shots = dataOf<SampledShot[]>(stage, 'shots');
  const timed = all(document, '[data-from]');

  function show(): void {
    // Spans leave out their ends, so the very end shows the moment before.
    const timeMs = Math.min(slider.valueAsNumber, Number(slider.max) - 1);
    for (const { classList, dataset } of timed) {
      classList.toggle('now', Number(dataset.from) <= timeMs && timeMs < Number(dataset.to));
    }
    showCamera(stage, shots, timeMs);
    movePlayhead(one(stage, '.playhead'), slider);
    one(stage, '[data-caption]').textContent = currentWords();
    one(stage, '[data-clock]').textContent = clock(slider.valueAsNumber, 2);
    slider.ariaValueText = clock(slider.valueAsNumber, 2);
  }

  function seek(timeMs: number): void {
    slider.valueAsNumber = timeMs;
    show();
  }

  function seekLinkedLine(): void {
    const line = document.getElementById(location.hash.slice(1));
    if (line?.dataset.from === undefined) return;
    line.closest('details')?.setAttribute('open', '');
    seek(Math.ceil(Number(line.dataset.from)));
  }

  slider.addEventListener('input', show);
  slider.addEventListener('keydown', (event) => {
    const step = KEY_STEPS_MS[event.key];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    seek(slider.valueAsNumber + step);
  });
  for (const language of all(document, '.language')) language.addEventListener('toggle', show);
  for (const time of all(document, '.transcript a')) {
    time.addEventListener('click', (event) => {
      event.preventDefault();
      history.replaceState(null, '', time.getAttribute('href'));
      seekLinkedLine();
      stage.scrollIntoView({ block: 'nearest' });
    });
  }
  addEventListener('hashchange', seekLinkedLine);
  dragToSlide(one<SVGElement>(stage, '.overlay'), slider);
  playWith(one(stage, '[data-play]'), slider);
  show();
  seekLinkedLine();
}

/** From the transcript that is open. Of two lines that overlap, the later shows. */
function currentWords(): string {
  const transcript = document.querySelector('.language[open]') ?? document.querySelector('.transcript');
  const line = transcript && all(transcript, '.now').at(-1);
  return line?.querySelector('p, code')?.textContent ?? '';
}
