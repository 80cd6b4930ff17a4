import { percent } from '../../src/site/plots/units.js';

export function movePlayhead(line: Element, slider: HTMLInputElement): void {
  const x = percent(slider.valueAsNumber - Number(slider.min), Number(slider.max) - Number(slider.min));
  line.setAttribute('x1', x);
  line.setAttribute('x2', x);
}

// How far a finger must go sideways before it is taken to drag, and not to scroll the page.
const LEAST_DRAG_PX = 10;

/** Lets a click, a tap or a sideways drag on a plot set the slider that spans it, and hands that the keyboard. */
export function dragToSlide(plot: SVGElement, slider: HTMLInputElement): void {
  // The listeners go on the parent, so that a plot may let hovers through to what lies under it.
  const area = plot.parentElement;
  if (!area) return;
  let press: PointerEvent | null = null;
  let isDragging = false;

  function slideTo({ clientX }: PointerEvent): void {
    const { left, width } = plot.getBoundingClientRect();
    const [least, greatest] = [Number(slider.min), Number(slider.max)];
    slider.valueAsNumber = least + ((clientX - left) / width) * (greatest - least);
    slider.dispatchEvent(new Event('input'));
  }

  area.addEventListener('pointerdown', (event) => {
    // Labels lie to the left of the plot.
    if (event.button !== 0 || event.clientX < Math.floor(plot.getBoundingClientRect().left)) return;
    press = event;
    isDragging = event.pointerType === 'mouse';
    area.setPointerCapture(event.pointerId);
    if (isDragging) slideTo(event);
  });
  area.addEventListener('pointermove', (event) => {
    if (!press) return;
    const [across, down] = [Math.abs(event.clientX - press.clientX), Math.abs(event.clientY - press.clientY)];
    isDragging ||= across > Math.max(LEAST_DRAG_PX, down);
    if (isDragging) slideTo(event);
  });
  area.addEventListener('pointerup', (event) => {
    if (press) slideTo(event);
    press = null;
  });
  // The browser has taken the touch, to scroll.
  area.addEventListener('pointercancel', () => (press = null));
  area.addEventListener('mousedown', (event) => {
    event.preventDefault();
    slider.focus({ preventScroll: true });
  });
}
