import { percent } from '../../src/site/plots/units.js';
import { startDrag } from '../player/drag.js';
import { dataOf, one } from './dom.js';

/** Reads off the key position and tick under the playhead, which a slider or a drag on the plot moves. */
export function enhanceMotionPlot(figure: HTMLElement): void {
  const ticks = new Map(dataOf<[keyPosition: number, tick: number][]>(figure, 'motion'));
  const [plot, slider] = [one(figure, 'div'), one<HTMLInputElement>(figure, 'input')];
  const [first, last] = [Number(slider.min), Number(slider.max)];
  const show = (key = slider.valueAsNumber): void => {
    slider.valueAsNumber = key;
    // A long set is sampled, so not every key's tick is known.
    const tick = ticks.get(slider.valueAsNumber);
    one(figure, 'output').textContent = `key ${slider.value}${tick === undefined ? '' : `, tick ${tick}`}`;
    for (const end of ['x1', 'x2'])
      one(figure, '.playhead').setAttribute(end, percent(slider.valueAsNumber - first, last - first));
  };
  const slideTo = ({ clientX }: PointerEvent): void => {
    const { left, width } = plot.getBoundingClientRect();
    show(first + ((clientX - left) / width) * (last - first));
    slider.focus({ preventScroll: true });
  };
  slider.addEventListener('input', () => show());
  plot.addEventListener('pointerdown', (down) => {
    const before = slider.valueAsNumber;
    startDrag(down, {
      move: (_dx, _dy, event) => slideTo(event),
      click: () => slideTo(down),
      drop() {},
      cancel: () => show(before),
    });
  });
  show();
}
