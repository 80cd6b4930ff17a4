import { percent } from '../../src/site/plots/units.js';

export function movePlayhead(line: Element, slider: HTMLInputElement): void {
  const x = percent(slider.valueAsNumber - Number(slider.min), Number(slider.max) - Number(slider.min));
  line.setAttribute('x1', x);
  line.setAttribute('x2', x);
}

/** Lets a press or a drag on a plot set the slider that spans it. */
export function dragToSlide(plot: SVGElement, slider: HTMLInputElement): void {
  const slide = ({ buttons, clientX }: PointerEvent): void => {
    if (buttons !== 1) return;
    const { left, width } = plot.getBoundingClientRect();
    const [least, greatest] = [Number(slider.min), Number(slider.max)];
    slider.valueAsNumber = least + ((clientX - left) / width) * (greatest - least);
    slider.dispatchEvent(new Event('input'));
  };
  // The listeners go on the parent, so that a plot may let hovers through to what lies under it.
  plot.parentElement?.addEventListener('pointerdown', slide);
  plot.parentElement?.addEventListener('pointermove', slide);
}
