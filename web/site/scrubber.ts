import { clock as timecode } from '../../src/render/clock.js';
import type { SampledShot } from '../../src/site/plots/camera-track.js';
import { showCamera } from './camera-view.js';
import { clockOf } from './clock.js';
import { all, dataOf, one } from './dom.js';
import { dragToSlide, movePlayhead } from './playhead.js';
import { enableSteps } from './steps.js';
import { keepTimeInAddress } from './time-in-address.js';

// The slider counts milliseconds, which is too fine a step for a key press.
const KEY_STEPS_MS: Record<string, number> = {
  ArrowLeft: -250,
  ArrowDown: -250,
  ArrowRight: 250,
  ArrowUp: 250,
};

/** Whatever has `data-from` and `data-to` gets the class "now" while the clock is between them. */
export function enhanceStage(stage: HTMLElement): void {
  const clock = clockOf(stage);
  const slider = one<HTMLInputElement>(stage, '.transport input[type=range]');
  const playButton = one(stage, '[data-play]');
  const shots = dataOf<SampledShot[]>(stage, 'shots');
  const timed = all(document, '[data-from]');

  function show(): void {
    // Spans leave out their ends, so the very end shows the moment before.
    const timeMs = Math.min(clock.timeMs, clock.durationMs - 1);
    for (const { classList, dataset } of timed) {
      classList.toggle('now', Number(dataset.from) <= timeMs && timeMs < Number(dataset.to));
    }
    showCamera(stage, shots, timeMs);
    slider.valueAsNumber = clock.timeMs;
    slider.ariaValueText = timecode(clock.timeMs, 2);
    movePlayhead(one(stage, '.playhead'), slider);
    one(stage, '[data-caption]').textContent = currentWords();
    one(stage, '[data-clock]').textContent = timecode(clock.timeMs, 2);
    const label = clock.isPlaying ? 'Pause' : 'Play';
    // Safari drops a click whose text is replaced between press and release.
    if (playButton.textContent !== label) playButton.textContent = label;
  }

  slider.addEventListener('input', () => clock.seek(slider.valueAsNumber));
  slider.addEventListener('keydown', (event) => {
    const step = KEY_STEPS_MS[event.key];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    clock.seek(clock.timeMs + step);
  });
  playButton.addEventListener('click', () => (clock.isPlaying ? clock.pause() : clock.play()));
  dragToSlide(one<SVGElement>(stage, '.overlay'), slider);
  for (const language of all(document, '.language')) language.addEventListener('toggle', show);
  for (const line of all(document, '.transcript li, .storyboard li')) {
    const link = one<HTMLAnchorElement>(line, 'a');
    link.addEventListener('click', (event) => {
      event.preventDefault();
      history.replaceState(null, '', link.hash);
      clock.seek(Math.ceil(Number(line.dataset.from)));
      stage.scrollIntoView({ block: 'nearest' });
    });
  }
  enableSteps(stage, clock, shots);
  keepTimeInAddress(clock);
  clock.watch(show);
}

/** From the transcript that is open. */
function currentWords(): string {
  const transcript = document.querySelector('.language[open]') ?? document.querySelector('.transcript');
  return transcript?.querySelector('.now :is(p, code)')?.textContent ?? '';
}
