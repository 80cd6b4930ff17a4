/** A scene's time. Whatever shows the scene watches it, and whatever controls the scene drives it. */
export class Clock {
  #timeMs = 0;
  #frame: number | null = null;
  #sound: HTMLMediaElement | null = null;
  readonly #watchers = new Set<(timeMs: number) => void>();

  constructor(public durationMs: number) {}

  /** In whole milliseconds, from 0 to `durationMs`. */
  get timeMs(): number {
    return Math.min(this.#timeMs, this.durationMs);
  }

  get isPlaying(): boolean {
    return this.#frame !== null;
  }

  /** Calls `watcher` at once, and whenever the time or `isPlaying` changes. Gives the way to stop. */
  watch(watcher: (timeMs: number) => void): () => void {
    this.#watchers.add(watcher);
    watcher(this.timeMs);
    return () => void this.#watchers.delete(watcher);
  }

  /**
   * Plays, pauses and seeks `sound` along, and takes its time from it while it plays. Where it has ended, is damaged or
   * may not play, the clock runs by itself.
   */
  follow(sound: HTMLMediaElement | null): void {
    this.#sound?.pause();
    this.#sound = sound;
    this.#cue();
  }

  /** A playing clock goes on from there. */
  seek(timeMs: number): void {
    this.#set(timeMs);
    this.#cue();
    this.#tell();
  }

  /** Runs in real time to the end, or to `untilMs`. At the end, it starts again. */
  play(untilMs = Infinity): void {
    if (this.isPlaying) return;
    let before: number | undefined;
    const advance = (time: number): void => {
      this.#frame = requestAnimationFrame(advance);
      const now = Math.round(time);
      const next = this.#heardMs() ?? this.timeMs + now - (before ?? now);
      // A seek past it was the user's, who then wants to hear on.
      if (this.timeMs > untilMs) untilMs = Infinity;
      this.#set(Math.min(next, untilMs));
      before = now;
      this.#tell();
      if (this.timeMs === Math.min(this.durationMs, untilMs)) this.pause();
    };
    this.#frame = requestAnimationFrame(advance);
    this.seek(this.timeMs === this.durationMs ? 0 : this.timeMs);
  }

  pause(): void {
    if (this.#frame === null) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#sound?.pause();
    this.#tell();
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  #set(timeMs: number): void {
    this.#timeMs = Math.min(Math.max(Math.round(timeMs), 0), this.durationMs);
  }

  #heardMs(): number | undefined {
    const sound = this.#sound;
    if (!sound || sound.paused || sound.ended || sound.error) return undefined;
    // A sound whose length was not yet known may have been cued past its end, and have started again.
    return this.timeMs >= sound.duration * 1000 ? void sound.pause() : sound.currentTime * 1000;
  }

  #cue(): void {
    const sound = this.#sound;
    if (!sound) return;
    sound.currentTime = this.timeMs / 1000;
    if (!this.isPlaying || this.timeMs >= sound.duration * 1000) sound.pause();
    // One that is refused stays paused, and its owner hears of any damage from the element itself.
    else sound.play().catch(() => {});
  }

  #tell(): void {
    for (const watcher of this.#watchers) watcher(this.timeMs);
  }
}
