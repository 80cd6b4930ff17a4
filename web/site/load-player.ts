import type { createPlayer, Player } from '../player/player.js';

// Only known while this script first runs.
const SITE_SCRIPT = (document.currentScript as HTMLScriptElement).src;

let loading: Promise<unknown> | undefined;

function append(element: HTMLElement): Promise<unknown> {
  document.head.append(element);
  return new Promise((resolve, reject) => Object.assign(element, { onload: resolve, onerror: reject }));
}

/** Fetches three.js the first time. Where no player can be had, `element` says why. */
export async function playerIn(element: HTMLElement): Promise<Player | null> {
  if (location.protocol === 'file:') {
    element.textContent =
      'The player needs this site to be on a web server. It cannot read files from a disk.';
    return null;
  }
  const urlOf = (name: string): string => new URL(name, SITE_SCRIPT).href;
  try {
    await (loading ??= Promise.all([
      append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href: urlOf('player.css') })),
      append(Object.assign(document.createElement('script'), { src: urlOf('player.js') })),
    ]));
  } catch {
    element.textContent = 'The player could not be loaded. Reload the page to try again.';
    return null;
  }
  return (window as unknown as { createPlayer: typeof createPlayer }).createPlayer(element);
}

/** Shows a model once it is scrolled to. */
export function enhanceModel(element: HTMLElement): void {
  const observer = new IntersectionObserver(async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    await (await playerIn(element))?.load(element.dataset.model ?? '');
  });
  observer.observe(element);
}
