export interface DragHandlers {
  /** `dx` and `dy` are in pixels from where it began. */
  move(dx: number, dy: number, event: PointerEvent): void;
  drop(): void;
  /** Escape, or the browser, called it off. */
  cancel(): void;
  /** The pointer was let go where it went down. */
  click?(): void;
}

const LEAST_DRAG_PX = 3;

/** Follows the pointer from `down` until it is let go. */
export function startDrag(down: PointerEvent, handlers: DragHandlers): void {
  if (down.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;
  const end = (then: () => void): void => {
    listening.abort();
    then();
  };
  addEventListener(
    'pointermove',
    (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      hasMoved ||= Math.hypot(dx, dy) >= LEAST_DRAG_PX;
      if (hasMoved) handlers.move(dx, dy, event);
    },
    options,
  );
  addEventListener('pointerup', () => end(() => (hasMoved ? handlers.drop() : handlers.click?.())), options);
  addEventListener('pointercancel', () => end(() => handlers.cancel()), options);
  addEventListener('keydown', ({ key }) => key === 'Escape' && end(() => handlers.cancel()), options);
}
