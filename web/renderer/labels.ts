import { Vector3, type PerspectiveCamera } from 'three';
import type { ActorView } from './actor.js';

/** In pixels. */
const [LINE_HEIGHT, LETTER_WIDTH] = [15, 7];
const FARTHEST = 60;

export interface Label {
  text: string;
  colour: string;
  /** Of the middle of its foot, in pixels. */
  x: number;
  y: number;
}

/** The names of the actors that a stand-in plays, as text over the picture. */
export class Labels {
  readonly element = Object.assign(document.createElement('div'), {
    className: 'labels',
    ariaHidden: 'true',
  });
  #labels: { view: ActorView; span: HTMLElement }[] = [];

  fill(views: readonly ActorView[]): void {
    this.#labels = views
      .filter(({ actor }) => actor.look !== 'MODEL')
      .map((view) => {
        const span = Object.assign(document.createElement('span'), { textContent: view.actor.name });
        span.style.color = view.actor.colour;
        return { view, span };
      });
    this.element.replaceChildren(...this.#labels.map(({ span }) => span));
  }

  /** People come first, then what is nearest. A label that would cover another is left out. */
  place(camera: PerspectiveCamera, width: number, height: number): Label[] {
    const taken: (Label & { half: number })[] = [];
    const ranked = this.#labels
      .map(({ view, span }) => {
        const isTall = view.actor.model.meshes.length > 1;
        return { view, span, isTall, distance: view.root.distanceTo(camera.position) };
      })
      .sort((a, b) => Number(b.isTall) - Number(a.isTall) || a.distance - b.distance);
    for (const { view, span, isTall, distance } of ranked) {
      const spot = new Vector3(0, 0, isTall ? 0.9 : 0.15).add(view.root).project(camera);
      const x = ((spot.x + 1) * width) / 2;
      const y = Math.max(LINE_HEIGHT, ((1 - spot.y) * height) / 2);
      const half = (view.actor.name.length * LETTER_WIDTH) / 2;
      const isInView =
        Math.abs(spot.z) < 1 && Math.abs(spot.x) < 1 && spot.y > -1 && spot.y < (isTall ? 2 : 1);
      const isCovered = taken.some(
        (other) => Math.abs(other.y - y) < LINE_HEIGHT && Math.abs(other.x - x) < other.half + half,
      );
      span.hidden = !view.visible || !isInView || isCovered || distance > FARTHEST;
      if (span.hidden) continue;
      taken.push({ text: view.actor.name, colour: view.actor.colour, x, y, half });
      span.style.translate = `calc(${x}px - 50%) calc(${y}px - 100%)`;
    }
    return taken;
  }
}
