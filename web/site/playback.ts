/** Makes the button run the slider in real time. Its values are milliseconds. */
export function playWith(button: HTMLElement, slider: HTMLInputElement): void {
  let frame: number | null = null;

  function pause(): void {
    if (frame !== null) cancelAnimationFrame(frame);
    frame = null;
    button.textContent = 'Play';
  }

  function play(): void {
    if (slider.value === slider.max) slider.value = slider.min;
    button.textContent = 'Pause';
    let before: number | undefined;
    frame = requestAnimationFrame(function advance(time) {
      // Whole steps from the slider's own value, so that it can be dragged while it plays.
      const now = Math.round(time);
      slider.valueAsNumber += now - (before ?? now);
      before = now;
      slider.dispatchEvent(new Event('input'));
      if (slider.value === slider.max) pause();
      else frame = requestAnimationFrame(advance);
    });
  }

  button.addEventListener('click', () => (frame === null ? play() : pause()));
}
