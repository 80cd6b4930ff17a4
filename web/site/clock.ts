/** The time of a scene's page. Whatever shows the scene watches it, and whatever controls the scene drives it. */
export class Clock {
  #timeMs = 0;
  #frame: number | null = null;
  readonly #watchers = new Set<(timeMs: number) => void>();

  constructor(public durationMs: number) {}

  /** In whole milliseconds, from 0 to `durationMs`. */
  get timeMs(): number {
    return this.#timeMs;
  }

  get isPlaying(): boolean {
    return this.#frame !== null;
  }

  /** Calls `watcher` at once, and whenever the time or `isPlaying` changes. Gives the way to stop. */
  watch(watcher: (timeMs: number) => void): () => void {
    this.#watchers.add(watcher);
    watcher(this.#timeMs);
    return () => void this.#watchers.delete(watcher);
  }

  /** A playing clock goes on from there. */
  seek(timeMs: number): void {
    this.#timeMs = Math.min(Math.max(Math.round(timeMs), 0), this.durationMs);
    this.#tell();
  }

  /** Runs in real time to the end. At the end, it starts again. */
  play(): void {
    if (this.isPlaying) return;
    let before: number | undefined;
    const advance = (time: number): void => {
      this.#frame = requestAnimationFrame(advance);
      const now = Math.round(time);
      this.seek(this.#timeMs + now - (before ?? now));
      before = now;
      if (this.#timeMs === this.durationMs) this.pause();
    };
    this.#frame = requestAnimationFrame(advance);
    this.seek(this.#timeMs === this.durationMs ? 0 : this.#timeMs);
  }

  pause(): void {
    if (this.#frame === null) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#tell();
  }

  #tell(): void {
    for (const watcher of this.#watchers) watcher(this.#timeMs);
  }
}

/** The one clock of a `[data-duration]` element. It is kept on the element, so that separate bundles share it. */
export function clockOf(stage: HTMLElement & { clock?: Clock }): Clock {
  return (stage.clock ??= new Clock(Number(stage.dataset.duration)));
}
