import type { Player, PlayerMode } from '../player/player.js';
import { clockOf } from './clock.js';
import { all, one } from './dom.js';
import { playerIn } from './load-player.js';

type View = PlayerMode | 'plan';

/** One player, with the name of what it plays. */
class Screen {
  readonly element = document.createElement('figure');
  player: Player | null = null;
  readonly #title = document.createElement('figcaption');
  readonly #ready: Promise<unknown>;

  constructor(parent: HTMLElement) {
    const picture = document.createElement('div');
    this.element.append(picture, this.#title);
    parent.append(this.element);
    this.#ready = playerIn(picture).then((player) => (this.player = player));
  }

  /** The first free view takes in the scene as it is at `timeMs`. */
  async load(url: string, title: string, timeMs: number): Promise<void> {
    this.#title.textContent = title;
    await this.#ready;
    this.player?.setTime(timeMs);
    await this.player?.load(url);
  }
}

/** In the language of the transcript that is open. */
function wordsAt({ stage }: Player, timeMs: number): string {
  const language = document.querySelector<HTMLElement>('.language[open]')?.dataset.language ?? '';
  const line = stage?.captions?.find(
    ({ startMs, durationMs }) => startMs <= timeMs && timeMs < startMs + durationMs,
  );
  return line ? (line.words.get(language) ?? [...line.words.values()][0] ?? line.key) : '';
}

/** Swaps a scene's plan for the 3D player, and puts another scene or revision beside it. */
export function enhanceViewer(bar: HTMLElement): void {
  const stage = bar.closest('.stage') as HTMLElement;
  const clock = clockOf(stage);
  const ownDurationMs = clock.durationMs;
  const container = one(stage, '.screens');
  const select = bar.querySelector('select');
  const watch = one(stage, '[data-watch]');
  let [own, other]: (Screen | undefined)[] = [];
  let view: View = 'plan';

  const players = (): Player[] =>
    [own, other].flatMap((screen) => (screen?.player && !screen.element.hidden ? [screen.player] : []));

  function tick(): void {
    for (const player of players()) {
      player.setTime(clock.timeMs);
      player.setCaption(wordsAt(player, clock.timeMs));
    }
  }

  function refresh(): void {
    tick();
    if (view !== 'plan') for (const player of players()) player.setMode(view);
    const gaps = new Set(view === 'plan' ? [] : players().flatMap((player) => player.gaps));
    one(stage, '.gaps').replaceChildren(
      ...Array.from(gaps, (textContent) => Object.assign(document.createElement('li'), { textContent })),
    );
  }

  async function choose(chosen: View): Promise<void> {
    view = stage.dataset.view = chosen;
    container.hidden = view === 'plan';
    for (const button of all(bar, '[data-view]')) button.ariaPressed = String(button.dataset.view === view);
    if (view !== 'plan' && !own)
      await (own = new Screen(container)).load(
        bar.dataset.viewer ?? '',
        bar.dataset.label ?? '',
        clock.timeMs,
      );
    refresh();
  }

  async function compare({ value, text }: HTMLOptionElement): Promise<void> {
    const shown = choose(view === 'plan' ? (watch.dataset.watch as View) : view);
    other ??= new Screen(container);
    other.element.hidden = value === '';
    await Promise.all([shown, value && other.load(value, text, clock.timeMs)]);
    // The longer of the two plays to its end, past that of the timeline.
    clock.durationMs = Math.max(
      ownDurationMs,
      ...players().map((player) => Math.ceil(player.stage?.durationMs ?? 0)),
    );
    clock.seek(clock.timeMs);
    refresh();
  }

  for (const button of all(bar, '[data-view]'))
    button.addEventListener('click', () => choose(button.dataset.view as View));
  watch.addEventListener('click', async () => {
    one(bar, `[data-view=${watch.dataset.watch}]`).focus({ preventScroll: true });
    await choose(watch.dataset.watch as View);
    if (!own?.player?.stage) return;
    // A GTA IV scene may lack the .wad of its first sections.
    const [firstShot] = own.player.stage.camera.shots;
    if (firstShot && clock.timeMs < firstShot.startMs) clock.seek(Math.ceil(firstShot.startMs));
    clock.play();
  });
  select?.addEventListener('change', () => select.selectedOptions[0] && compare(select.selectedOptions[0]));
  for (const language of all(document, '.language')) language.addEventListener('toggle', tick);
  clock.watch(tick);
}
