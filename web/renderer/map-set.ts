import * as three from 'three';
import type { MapRecord } from '../../src/core/game-maps.js';
import type { Light, Rgb } from '../../src/formats/map/timecyc.js';
import { batchesOf } from '../../src/stage/set/batches.js';
import { isShown } from '../../src/stage/set/choose.js';
import type { Placement } from '../../src/stage/set/map.js';
import type { Scenery } from '../../src/stage/set/scenery.js';
import { BatchView } from './batch-view.js';
import { cullBeforeDrawing } from './culling.js';
import { MapMaterials } from './map-material.js';
import type { Moment, Part, SetLook } from './part.js';
import { SUN } from './set.js';
import { Sky } from './sky.js';

/** How much of the sky's top colour each ring of the dome has. */
const SKY_SHARES = [0, 0.25, 0.7, 1, 1];

/** A colour of `timecyc.dat` as it shows through the filter. */
export function filtered(colour: Rgb, { filter }: Light): three.Color {
  const [red = 0, green = 0, blue = 0] = colour.map(
    (level, channel) => (level * (filter[channel] ?? 1)) / 255,
  );
  return new three.Color().setRGB(red, green, blue, three.SRGBColorSpace);
}

/** A scene's part of the game's map, with its sky and the light on its actors. */
export class MapSet extends three.Group implements Part {
  readonly #origin: three.Vector3;
  readonly #objects: Placement[];
  readonly #materials = new MapMaterials();
  readonly #views: BatchView[];
  readonly #map = new three.Group();
  readonly #sky = new Sky();
  readonly #daylight = new three.HemisphereLight(undefined, undefined, 1.8);
  readonly #sun = new three.DirectionalLight(undefined, 1);
  #look: SetLook | undefined;

  constructor(scenery: Scenery, record: MapRecord) {
    super();
    this.#origin = new three.Vector3(...scenery.origin);
    this.#objects = scenery.objects;
    this.#views = batchesOf(scenery, record).map((batch) => new BatchView(batch, this.#materials.of(batch)));
    // They come in the order of drawing, between the sky and the actors.
    this.#views.forEach((view, order) =>
      this.#map.add(Object.assign(view, { renderOrder: -1 / (order + 1) })),
    );
    cullBeforeDrawing(this.#views);
    this.#daylight.position.set(0, 0, 1);
    this.#sun.position.copy(SUN);
    this.add(this.#map, this.#sky, this.#daylight, this.#sun);
  }

  arrange({ stage, look }: Moment): void {
    this.#map.position.copy(this.#origin).sub(stage.origin);
    if (!look || look === this.#look) return;
    const { light, hour } = (this.#look = look);
    const shown = new Set(this.#objects.filter((object) => isShown(object, look)));
    for (const view of this.#views) view.show(shown);

    this.#materials.shine(light, hour);
    const [top, bottom] = [filtered(light.skyTop, light), filtered(light.skyBottom, light)];
    this.#sky.paint(SKY_SHARES.map((share) => bottom.clone().lerp(top, share)));
    // The game lights its actors almost evenly. A little more from above shows their shapes.
    const { color, groundColor } = this.#daylight;
    color.copy(filtered(light.actorAmbient, light));
    groundColor.copy(color).multiplyScalar(0.6);
    this.#sun.color.copy(color).add(filtered(light.sunlight, light));
  }

  /** The nearest object that a ray meets, and where. */
  objectOn(ray: three.Raycaster): { object: Placement; point: three.Vector3 } | undefined {
    return this.#views.flatMap((view) => view.objectOn(ray) ?? []).sort((a, b) => a.distance - b.distance)[0];
  }
}
