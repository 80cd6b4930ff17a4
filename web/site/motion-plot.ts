import { dataOf, one } from './dom.js';
import { dragToSlide, movePlayhead } from './playhead.js';

/** Reads off the key position and tick under the playhead. */
export function enhanceMotionPlot(figure: HTMLElement): void {
  const ticks = new Map(dataOf<[keyPosition: number, tick: number][]>(figure, 'motion'));
  const slider = one<HTMLInputElement>(figure, 'input');
  const show = (): void => {
    // A long set is sampled, so not every key's tick is known.
    const tick = ticks.get(slider.valueAsNumber);
    one(figure, 'output').textContent = `key ${slider.value}${tick === undefined ? '' : `, tick ${tick}`}`;
    movePlayhead(one(figure, '.playhead'), slider);
  };
  slider.addEventListener('input', show);
  dragToSlide(one<SVGElement>(figure, 'svg'), slider);
  show();
}
