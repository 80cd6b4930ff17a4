import { render, type VNode } from 'preact';
import { useClock } from '../player/hooks.js';
import { useStage } from '../player/load.js';
import { Screen } from '../player/screen.js';

function Model({ url }: { url: string }): VNode {
  return <Screen clock={useClock(0)} stage={useStage(url)} />;
}

/** Shows a model once it is scrolled to. */
export function enhanceModel(element: HTMLElement): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    render(<Model url={element.dataset.model ?? ''} />, element);
  });
  observer.observe(element);
}
